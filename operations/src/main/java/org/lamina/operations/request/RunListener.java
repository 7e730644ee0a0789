package org.lamina.operations.request;

/** Hears how a run is getting on, from any thread. */
public interface RunListener {
    RunListener NONE = new RunListener() {};

    /**
     * Called often.
     *
     * @param stage such as "read sale"
     * @param rows those that the stage has handled so far
     * @param share how much of the stage is done, from 0 to 1; 0 while that is unknown
     */
    default void progress(String stage, long rows, double share) {}

    /** Says why the run is standing still, such as a wait for a lock or a retry. */
    default void notice(String message) {}
}
