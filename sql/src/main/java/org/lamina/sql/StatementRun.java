package org.lamina.sql;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.model.Model;
import org.lamina.semantic.Catalog;
import org.lamina.sql.block.Block;
import org.lamina.sql.block.Blocks;
import org.lamina.sql.block.Execution;
import org.lamina.sql.block.Stars;
import org.lamina.sql.function.Session;
import org.lamina.sql.parse.Statements;
import org.lamina.sql.plan.Planner;
import org.lamina.sql.run.Allowance;
import org.lamina.sql.run.EngineSteps;
import org.lamina.sql.run.Step;

/** One run of a statement: its values, its clock, its memory and its plan. For one thread at a time. */
final class StatementRun implements Execution {
    /** A subquery that runs for each outer value would otherwise fill the plan. */
    private static final int MOST_SUBQUERIES_SHOWN = 20;

    private final Supplier<Catalog> catalog;
    private final Statements.Bound statement;
    private final LocalDateTime now;
    private final Session session;
    private final Optional<Stars> stars;
    private final Allowance allowance;
    private final Planner planner;
    private final List<Step> subqueries = new ArrayList<>();
    private int lastId;

    StatementRun(Statements.Bound statement, Supplier<Catalog> catalog, EngineSteps engine, SqlRequest request) {
        Model model = engine.context().snapshot().model();
        this.statement = statement;
        this.catalog = catalog;
        this.now = LocalDateTime.now(model.timezone()).truncatedTo(ChronoUnit.MICROS);
        this.session = new Session(model.name(), request.role());
        this.stars = request.pushDown() ? Optional.of(new Stars(model.tables())) : Optional.empty();
        this.allowance = new Allowance(engine.context());
        this.planner = new Planner(engine, allowance, stars, this::newId);
    }

    Step plan() {
        Block block = Blocks.of(statement.statement().tree(), this);
        return planner.select(block, block.outputs());
    }

    List<String> explain() {
        catalog().checkMayExplain();
        List<String> lines = new ArrayList<>(plan().describe());
        for (Step subquery : subqueries) {
            lines.add("Subquery, run first");
            subquery.describe().forEach(line -> lines.add("  " + line));
        }
        return lines;
    }

    @Override
    public Catalog catalog() {
        return catalog.get();
    }

    @Override
    public @Nullable Object parameter(int index) {
        return statement.values().get(index);
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public LocalDateTime now() {
        return now;
    }

    @Override
    public int newId() {
        return ++lastId;
    }

    @Override
    public Optional<Stars> stars() {
        return stars;
    }

    @Override
    public List<@Nullable Object[]> rows(Block block) {
        Step step = planner.select(block, block.outputs());
        if (subqueries.size() < MOST_SUBQUERIES_SHOWN) {
            subqueries.add(step);
        }
        long held = allowance.used();
        List<@Nullable Object[]> rows = allowance.holdAll(step.rows().get());
        allowance.releaseTo(held);
        return rows;
    }

    @Override
    public List<@Nullable Object[]> keptRows(Block block) {
        List<@Nullable Object[]> rows = rows(block);
        rows.forEach(allowance::hold);
        return rows;
    }

    @Override
    public void keep(@Nullable Object[] row) {
        allowance.hold(row);
    }
}
