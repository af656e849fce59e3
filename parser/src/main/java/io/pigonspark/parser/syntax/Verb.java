package io.pigonspark.parser.syntax;

import java.util.Arrays;
import java.util.Optional;

/** The shell commands, which take a line of words. */
public enum Verb {
    ALIASES("aliases"),
    CAT("cat"),
    CD("cd"),
    CLEAR("clear"),
    COPY("cp"),
    COPY_FROM_LOCAL("copyFromLocal"),
    COPY_TO_LOCAL("copyToLocal"),
    DESCRIBE("describe", "\\de"),
    DUMP("dump", "\\d"),
    EXEC("exec"),
    EXPLAIN("explain", "\\e"),
    FS("fs"),
    HELP("help"),
    HISTORY("history"),
    ILLUSTRATE("illustrate", "\\i"),
    KILL("kill"),
    LIST("ls"),
    MAKE_DIRECTORY("mkdir"),
    MOVE("mv"),
    PWD("pwd"),
    QUIT("quit", "\\q"),
    REGISTER("register"),
    REMOVE("rm"),
    REMOVE_IF_PRESENT("rmf"),
    RUN("run"),
    SET("set"),
    SH("sh"),
    SQL("sql");

    private final String word;
    private final String shortcut;

    Verb(String word) {
        this(word, word);
    }

    Verb(String word, String shortcut) {
        this.word = word;
        this.shortcut = shortcut;
    }

    public static Optional<Verb> spelt(String text) {
        return Arrays.stream(values())
                .filter(verb -> verb.word.equalsIgnoreCase(text) || verb.shortcut.equalsIgnoreCase(text))
                .findFirst();
    }

    public String word() {
        return word;
    }
}
