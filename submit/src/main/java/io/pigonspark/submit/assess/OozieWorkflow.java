package io.pigonspark.submit.assess;

import io.pigonspark.submit.script.StandIns;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Finds the Pig actions of a workflow. */
final class OozieWorkflow {
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{([^{}]*)}");
    private static final int DEEPEST = 5;

    private final Path file;
    private final Properties variables = new Properties();

    private OozieWorkflow(Path file) {
        this.file = file;
    }

    static List<Call> calls(Path file) throws IOException {
        OozieWorkflow workflow = new OozieWorkflow(file);
        Path job = file.resolveSibling("job.properties");
        if (Files.isRegularFile(job)) {
            try (InputStream in = Files.newInputStream(job)) {
                workflow.variables.load(in);
            }
        }
        return elements(parse(file), "pig").stream()
                .flatMap(action -> workflow.call(action).stream())
                .toList();
    }

    private static Element parse(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            // An entity could name any file or address.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return builder.parse(in).getDocumentElement();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException(e.getMessage());
        }
    }

    private Optional<Call> call(Element action) {
        List<String> arguments = new ArrayList<>();
        elements(action, "property")
                .forEach(property -> arguments.add("-D" + String.join("", texts(property, "name")) + "="
                        + String.join("", texts(property, "value"))));
        texts(action, "param").forEach(assignment -> arguments.addAll(List.of("-p", assignment)));
        arguments.addAll(texts(action, "argument"));
        texts(action, "script").forEach(script -> arguments.addAll(List.of("-f", script)));
        // Oozie puts the jars beside a workflow on the class path.
        Path lib = file.resolveSibling("lib");
        return Call.of(file, arguments, Files.isDirectory(lib) ? List.of(lib.toString()) : List.of());
    }

    private List<String> texts(Element parent, String name) {
        return elements(parent, name).stream()
                .map(element -> resolved(element.getTextContent().strip(), 0))
                .toList();
    }

    private String resolved(String text, int depth) {
        return EXPRESSION.matcher(text).replaceAll(found -> {
            String value =
                    depth < DEEPEST ? variables.getProperty(found.group(1).strip()) : null;
            return Matcher.quoteReplacement(
                    value != null
                            ? resolved(value.strip(), depth + 1)
                            : StandIns.unknown(found.group(1).replaceAll("\\W+", "_")));
        });
    }

    private static List<Element> elements(Element parent, String name) {
        NodeList nodes = parent.getElementsByTagNameNS("*", name);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }
}
