package io.pigonspark.planner.types;

/** The defaults of {@link Untyped}. On that interface, they would let two threads deadlock as they load its constants. */
sealed interface Bytearray extends Type permits Untyped {
    @Override
    default Kind kind() {
        return Kind.BYTEARRAY;
    }

    @Override
    default Type representation() {
        return this;
    }
}
