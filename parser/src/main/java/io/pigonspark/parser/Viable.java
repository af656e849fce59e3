package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinLexer;
import io.pigonspark.parser.grammar.PigLatinParser;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * The longest run of tokens that can begin a rule, and all that may follow it. ANTLR's own exception knows only what
 * the one alternative that it tried last would have taken.
 */
final class Viable {
    private final TokenStream tokens;
    private final Map<List<Integer>, Set<Integer>> ruleEnds = new HashMap<>();
    private final Set<Integer> namePositions = new HashSet<>();
    private IntervalSet expected = new IntervalSet();
    private IntervalSet keywords = new IntervalSet();
    private int furthest = -1;

    private record Place(ATNState state, int position) {}

    private Viable(TokenStream tokens) {
        this.tokens = tokens;
    }

    static Viable prefixOf(TokenStream tokens) {
        Viable viable = new Viable(tokens);
        viable.ends(PigLatinParser._ATN.ruleToStartState[PigLatinParser.RULE_statement], 0);
        return viable;
    }

    static Viable prefixOf(String statement) {
        CommonTokenStream tokens = new CommonTokenStream(new PigLatinLexer(StatementParser.characters(statement)));
        tokens.fill();
        return prefixOf(tokens);
    }

    /** The expected tokens, but for those that would only be taken as a name. */
    IntervalSet keywords() {
        return keywords;
    }

    /** The positions at which a rule can begin. */
    Set<Integer> starts(int rule) {
        int state = PigLatinParser._ATN.ruleToStartState[rule].stateNumber;
        return ruleEnds.keySet().stream()
                .filter(key -> key.get(0) == state)
                .map(key -> key.get(1))
                .collect(Collectors.toSet());
    }

    /** The characters of the match of a rule that ends last. */
    Optional<Interval> last(int rule) {
        ATNState state = PigLatinParser._ATN.ruleToStartState[rule];
        return starts(rule).stream()
                .flatMap(start -> ends(state, start).stream()
                        .map(end -> Interval.of(
                                tokenAt(start).getStartIndex(), tokenAt(end - 1).getStopIndex())))
                .max(Comparator.comparingInt(match -> match.b));
    }

    Optional<Token> firstBadToken() {
        return furthest < 0 ? Optional.empty() : Optional.of(tokenAt(furthest));
    }

    IntervalSet expected() {
        return expected;
    }

    /** Whether a name would have been taken in this token's place. */
    boolean couldBeName(Token token) {
        return namePositions.contains(token.getTokenIndex());
    }

    /** The positions at which a rule that starts at {@code start} can end. */
    private Set<Integer> ends(ATNState rule, int start) {
        List<Integer> key = List.of(rule.stateNumber, start);
        Set<Integer> known = ruleEnds.get(key);
        if (known != null) {
            return known;
        }
        Set<Integer> ends = new HashSet<>();
        ruleEnds.put(key, ends);
        Set<Place> visited = new HashSet<>();
        Deque<Place> open = new ArrayDeque<>(List.of(new Place(rule, start)));
        while (!open.isEmpty()) {
            Place place = open.pop();
            if (place.state instanceof RuleStopState) {
                ends.add(place.position);
            } else if (visited.add(place)) {
                for (Transition transition : place.state.getTransitions()) {
                    follow(transition, place, open);
                }
            }
        }
        return ends;
    }

    private void follow(Transition transition, Place from, Deque<Place> open) {
        int position = from.position;
        if (transition instanceof RuleTransition call) {
            ends(call.target, position).forEach(end -> open.push(new Place(call.followState, end)));
        } else if (transition.isEpsilon()) {
            open.push(new Place(transition.target, position));
        } else if (transition.matches(
                tokenAt(position).getType(), Token.MIN_USER_TOKEN_TYPE, PigLatinParser._ATN.maxTokenType)) {
            open.push(new Place(transition.target, position + 1));
        } else {
            missed(transition.label(), position, from.state.ruleIndex);
        }
    }

    private void missed(IntervalSet wanted, int position, int rule) {
        if (wanted.contains(PigLatinParser.IDENTIFIER)) {
            namePositions.add(position);
        }
        if (position > furthest) {
            furthest = position;
            expected = new IntervalSet();
            keywords = new IntervalSet();
        }
        if (position == furthest) {
            expected.addAll(wanted);
            if (rule != PigLatinParser.RULE_name && rule != PigLatinParser.RULE_word) {
                keywords.addAll(wanted);
            }
        }
    }

    private Token tokenAt(int position) {
        if (position < tokens.size()) {
            return tokens.get(position);
        }
        tokens.seek(position - 1);
        return tokens.LT(2);
    }
}
