package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The jar is compiled against one Spark. Here all that it refers to is resolved against the Spark under test. */
class LinkageIT {
    private final Set<String> faults = new TreeSet<>();
    private int references;

    @Test
    void everyReferenceResolves() throws IOException, ClassNotFoundException {
        try (JarFile jar = new JarFile(System.getProperty("the.jar"))) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("io/pigonspark/(?!shaded).*\\.class")) {
                    ClassReader reader = new ClassReader(jar.getInputStream(entry));
                    reader.accept(new References(), 0);
                    checkImplemented(load(reader.getClassName()));
                }
            }
        }
        assertEquals(Set.of(), faults);
        assertTrue(references > 100, "found only " + references + " references");
    }

    private static Class<?> load(String internalName) throws ClassNotFoundException {
        return Class.forName(internalName.replace('/', '.'), false, LinkageIT.class.getClassLoader());
    }

    /** A later Spark can add an abstract method to an interface that we implement. */
    private void checkImplemented(Class<?> type) {
        for (Method method : type.getMethods()) {
            if (Modifier.isAbstract(method.getModifiers()) && !Modifier.isAbstract(type.getModifiers())) {
                faults.add(type + " lacks " + method);
            }
        }
    }

    private void check(String owner, String name, String descriptor, boolean isInterface) {
        if (owner.startsWith("org/") || owner.startsWith("scala/") || owner.startsWith("com/")) {
            references++;
            try {
                Class<?> type = load(owner);
                if ((descriptor.startsWith("(") && type.isInterface() != isInterface)
                        || members(type).noneMatch((name + descriptor)::equals)) {
                    faults.add(owner + "." + name + descriptor);
                }
            } catch (ClassNotFoundException e) {
                faults.add(owner);
            }
        }
    }

    private static Stream<String> members(Class<?> type) {
        return Stream.of(
                        Stream.concat(
                                        Stream.of(type.getMethods()),
                                        Stream.of(type.getDeclaredMethods())
                                                .filter(method -> Modifier.isProtected(method.getModifiers())))
                                .map(method -> method.getName() + Type.getMethodDescriptor(method)),
                        Stream.of(type.getDeclaredConstructors())
                                .map(constructor -> "<init>" + Type.getConstructorDescriptor(constructor)),
                        Stream.of(type.getFields()).map(field -> field.getName() + Type.getDescriptor(field.getType())),
                        Stream.of(Object.class.getMethods())
                                .map(method -> method.getName() + Type.getMethodDescriptor(method)))
                .flatMap(members -> members);
    }

    private final class References extends ClassVisitor {
        References() {
            super(Opcodes.ASM9);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String method, String ownDescriptor, String signature, String[] exceptions) {
            return new MethodVisitor(Opcodes.ASM9) {
                @Override
                public void visitMethodInsn(
                        int opcode, String owner, String name, String descriptor, boolean isInterface) {
                    check(owner, name, descriptor, isInterface);
                }

                @Override
                public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                    check(owner, name, descriptor, false);
                }

                @Override
                public void visitInvokeDynamicInsn(
                        String name, String descriptor, Handle bootstrap, Object... arguments) {
                    for (Object argument : arguments) {
                        if (argument instanceof Handle target) {
                            check(target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
                        }
                    }
                }
            };
        }
    }
}
