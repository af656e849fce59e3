package io.pigonspark.parser.syntax;

import java.util.List;
import java.util.stream.Stream;

/** The operators in a statement, for tools that look at a script without planning it. */
public final class Outline {
    private Outline() {}

    /** Those that give relations, inputs first. The operators of a nested block are not among them. */
    public static List<Operator> of(Statement statement) {
        Operator root = null;
        if (statement instanceof Statement.Assign assign) {
            root = assign.operator();
        } else if (statement instanceof Statement.Store store) {
            root = store.input();
        } else if (statement instanceof Statement.Split split) {
            root = split.input();
        } else if (statement instanceof Statement.Assert assertion) {
            root = assertion.input();
        }
        return Stream.ofNullable(root).flatMap(Outline::tree).toList();
    }

    public static <T extends Operator> List<T> of(Statement statement, Class<T> kind) {
        return of(statement).stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** The aliases that a statement gives a meaning. */
    public static List<String> assigned(Statement statement) {
        if (statement instanceof Statement.Split split) {
            return Stream.concat(
                            split.branches().stream().map(Statement.Branch::alias),
                            Stream.ofNullable(split.otherwise()).map(Statement.Otherwise::alias))
                    .toList();
        }
        return Stream.ofNullable(statement instanceof Statement.Assign assign ? assign.alias() : null)
                .toList();
    }

    /** An operator without its PARALLEL clause. */
    public static Operator bare(Operator operator) {
        return operator instanceof Operator.Parallel parallel ? parallel.operator() : operator;
    }

    private static Stream<Operator> tree(Operator operator) {
        return Stream.concat(operator.accept(new Inputs()).stream().flatMap(Outline::tree), Stream.of(operator));
    }

    private static final class Inputs implements Operator.Visitor<List<Operator>> {

        @Override
        public List<Operator> alias(Operator.Alias alias) {
            return List.of();
        }

        @Override
        public List<Operator> previous(Operator.Previous previous) {
            return List.of();
        }

        @Override
        public List<Operator> value(Operator.Value value) {
            return List.of();
        }

        @Override
        public List<Operator> load(Operator.Load load) {
            return List.of();
        }

        @Override
        public List<Operator> parallel(Operator.Parallel parallel) {
            return List.of(parallel.operator());
        }

        @Override
        public List<Operator> filter(Operator.Filter filter) {
            return List.of(filter.input());
        }

        @Override
        public List<Operator> foreach(Operator.Foreach foreach) {
            return List.of(foreach.input());
        }

        @Override
        public List<Operator> cube(Operator.Cube cube) {
            return List.of(cube.input());
        }

        @Override
        public List<Operator> distinct(Operator.Distinct distinct) {
            return List.of(distinct.input());
        }

        @Override
        public List<Operator> order(Operator.Order order) {
            return List.of(order.input());
        }

        @Override
        public List<Operator> rank(Operator.Rank rank) {
            return List.of(rank.input());
        }

        @Override
        public List<Operator> limit(Operator.Limit limit) {
            return List.of(limit.input());
        }

        @Override
        public List<Operator> sample(Operator.Sample sample) {
            return List.of(sample.input());
        }

        @Override
        public List<Operator> stream(Operator.Stream stream) {
            return List.of(stream.input());
        }

        @Override
        public List<Operator> group(Operator.Group group) {
            return group.inputs().stream().map(Operator.Keyed::input).toList();
        }

        @Override
        public List<Operator> join(Operator.Join join) {
            return join.inputs().stream().map(Operator.Keyed::input).toList();
        }

        @Override
        public List<Operator> cross(Operator.Cross cross) {
            return cross.inputs();
        }

        @Override
        public List<Operator> union(Operator.Union union) {
            return union.inputs();
        }

        @Override
        public List<Operator> nativeJob(Operator.Native nativeJob) {
            return List.of(nativeJob.store().input());
        }
    }
}
