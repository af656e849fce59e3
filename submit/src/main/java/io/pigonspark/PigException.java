package io.pigonspark;

/** A fault in some Pig Latin, in its data or in its surroundings. The message is what the command line would print. */
public final class PigException extends RuntimeException {

    private final transient Summary summary;

    /**
     * Makes one.
     *
     * @param message the whole text of the error
     * @param summary what had been done before
     */
    public PigException(String message, Summary summary) {
        super(message.stripTrailing());
        this.summary = summary;
    }

    /** {@return what the statements had stored and read, for one STORE that fails stops no other} */
    public Summary summary() {
        return summary;
    }
}
