package io.pigonspark.spark.shipping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.pigonspark.spark.value.DataError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ClaimTest {
    private static final String RUN = "test";

    @TempDir
    Path folder;

    @AfterEach
    void removeLinks() {
        Links.remove(RUN);
    }

    private Path link() {
        return folder.resolve("link");
    }

    private Claim claim(String text) throws IOException {
        return new Claim(RUN, Map.of(link().toString(), Files.writeString(folder.resolve(text), text)));
    }

    @Test
    void rivalsOnManyThreadsEachReadTheirOwnFile() throws Exception {
        List<String> texts = List.of("a", "b", "a", "c");
        List<Callable<Set<String>>> readers = new ArrayList<>();
        for (String text : texts) {
            Claim claim = claim(text);
            readers.add(() -> {
                Set<String> seen = new HashSet<>();
                for (int i = 0; i < 5000; i++) {
                    claim.enter();
                    try {
                        seen.add(Files.readString(link()));
                    } finally {
                        claim.leave();
                    }
                }
                return seen;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(texts.size());
        List<Future<Set<String>>> results = threads.invokeAll(readers);
        threads.shutdown();
        for (int i = 0; i < texts.size(); i++) {
            assertEquals(Set.of(texts.get(i)), results.get(i).get());
        }
    }

    @Test
    void anOfferLeavesAClaimedLinkAlone() throws IOException {
        Claim claim = claim("mine");
        claim.enter();
        claim.leave();
        Links.offer(RUN, claim("other").targets());
        assertEquals("mine", Files.readString(link()));
    }

    @Test
    void aThreadThatWouldWaitForItselfIsAnError() throws IOException {
        Claim running = claim("a");
        running.enter();
        DataError error = assertThrows(DataError.class, claim("b")::enter);
        running.leave();
        assertEquals(
                "a STREAM and a class that runs beside it have different files named " + link(), error.getMessage());
    }
}
