package org.lamina.benchmarks.soak;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.io.PrintWriter;
import org.lamina.store.run.Outcome;

/** What a soak has done so far. */
final class Tally {
    private final Multiset<String> kills = TreeMultiset.create();
    private final int killsWanted;
    private final PrintWriter progress;
    private int steps;
    private int answers;
    private int repeats;

    Tally(int killsWanted, PrintWriter progress) {
        this.killsWanted = killsWanted;
        this.progress = progress;
    }

    synchronized boolean isComplete() {
        return kills.size() >= killsWanted;
    }

    synchronized void killedDuring(String work) {
        kills.add(work);
        if (kills.size() % 10 == 0) {
            progress.println(kills.size() + " of " + killsWanted + " kills");
        }
    }

    synchronized void finished(Step step, Outcome outcome) {
        steps++;
        if (outcome != Outcome.DONE && !step.batch().isEmpty()) {
            repeats++;
        }
    }

    synchronized void answerChecked() {
        answers++;
    }

    @Override
    public synchronized String toString() {
        return "Killed %d processes at work: %s.%nFinished %d steps, of which %d were loads that a killed process had committed.%nChecked %d answers."
                .formatted(kills.size(), kills, steps, repeats, answers);
    }
}
