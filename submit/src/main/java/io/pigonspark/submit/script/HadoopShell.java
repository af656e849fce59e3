package io.pigonspark.submit.script;

import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.shell.Command;
import org.apache.hadoop.fs.shell.CommandFactory;
import org.apache.hadoop.fs.shell.FsCommand;
import org.jspecify.annotations.Nullable;

/** Hadoop's {@code fs} command, printing where the script's other output goes. */
final class HadoopShell extends FsShell {
    private final PrintStream out;
    private final PrintStream err;

    HadoopShell(PrintStream out, PrintStream err) {
        this.out = out;
        this.err = err;
    }

    /** Hadoop registers none for a subclass. */
    @Override
    protected void registerCommands(CommandFactory factory) {
        factory.registerCommands(FsCommand.class);
    }

    @Override
    protected void init() {
        super.init();
        CommandFactory hadoops = commandFactory;
        commandFactory = new CommandFactory(getConf()) {
            @Override
            public @Nullable Command getInstance(String name, Configuration hadoop) {
                Command command = hadoops.getInstance(name, hadoop);
                if (command != null) {
                    command.out = out;
                    command.err = err;
                }
                return command;
            }

            @Override
            public String[] getNames() {
                return hadoops.getNames();
            }
        };
    }
}
