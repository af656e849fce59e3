import org.apache.pig.builtin.PigStorage;

/** A class of the user's, and so read and written through Hadoop's formats. */
public class OwnStorage extends PigStorage {}
