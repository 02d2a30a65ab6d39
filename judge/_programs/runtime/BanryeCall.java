import java.lang.reflect.*;

/**
 * Calls a Java submission's method. See ../calls/drivers.py.
 *
 * Library classes are named in full, since the submission may have a List or a Set of its own.
 */
public final class BanryeCall {
    private final String text;
    private int at;

    private BanryeCall(String text) {
        this.text = text;
    }

    private char next() {
        while (text.charAt(at) <= ' ' || text.charAt(at) == ',') at++;
        return text.charAt(at);
    }

    /** Reads a string, or the letters of any other single value. */
    private String word() {
        StringBuilder word = new StringBuilder();
        if (next() != '"') {
            while (at < text.length() && ",] \r\n".indexOf(text.charAt(at)) < 0) word.append(text.charAt(at++));
            return word.toString();
        }
        for (char letter; (letter = text.charAt(++at)) != '"'; word.append(letter)) {
            if (letter != '\\') continue;
            letter = text.charAt(++at);
            if (letter == 'u') letter = (char) Integer.parseInt(text.substring(at + 1, (at += 4) + 1), 16);
            else letter = "\n\t\r\b\f\"\\/".charAt("ntrbf\"\\/".indexOf(letter));
        }
        at++;
        return word.toString();
    }

    private java.util.ArrayList<Object> items(Type type) throws Exception {
        java.util.ArrayList<Object> items = new java.util.ArrayList<>();
        if (next() != '[') throw new IllegalArgumentException("The method takes a list where the input has none.");
        for (at++; next() != ']'; ) items.add(read(type));
        at++;
        return items;
    }

    private static Field field(Class<?> type, String name) throws Exception {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static Field[] links(Class<?> type) throws Exception {
        if (type.getName().endsWith("ListNode")) return new Field[] {field(type, "next")};
        return new Field[] {field(type, "left"), field(type, "right")};
    }

    private Object nodes(Class<?> type) throws Exception {
        Constructor<?> make = type.getDeclaredConstructor(int.class);
        make.setAccessible(true);
        java.util.ArrayList<Object> nodes = items(Integer.class);
        for (int i = 0; i < nodes.size(); i++) if (nodes.get(i) != null) nodes.set(i, make.newInstance(nodes.get(i)));
        Field[] links = links(type);
        int child = 1;
        for (Object node : nodes) for (Field link : links) if (node != null && child < nodes.size()) link.set(node, nodes.get(child++));
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private Object read(Type type) throws Exception {
        if (type instanceof ParameterizedType) {
            java.util.ArrayList<Object> items = items(((ParameterizedType) type).getActualTypeArguments()[0]);
            return type.getTypeName().startsWith("java.util.LinkedList") ? new java.util.LinkedList<>(items) : items;
        }
        Class<?> kind = (Class<?>) type;
        if (kind.isArray()) {
            java.util.ArrayList<Object> items = items(kind.getComponentType());
            Object array = java.lang.reflect.Array.newInstance(kind.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) java.lang.reflect.Array.set(array, i, items.get(i));
            return array;
        }
        if (kind.getName().endsWith("Node")) return nodes(kind);
        String word = word();
        if (kind == String.class) return word;
        if (word.equals("null")) return null;
        if (kind == char.class || kind == Character.class) return word.charAt(0);
        if (kind == boolean.class || kind == Boolean.class) return word.equals("true");
        if (kind == double.class || kind == Double.class) return Double.valueOf(word);
        if (kind == float.class || kind == Float.class) return Float.valueOf(word);
        long number = Long.parseLong(word);
        if (kind == long.class || kind == Long.class) return number;
        if (kind == short.class || kind == Short.class) return (short) number;
        if (kind == byte.class || kind == Byte.class) return (byte) number;
        return (int) number;
    }

    private static java.util.List<Object> valuesOf(Object first) throws Exception {
        java.util.List<Object> nodes = new java.util.ArrayList<>();
        java.util.Map<Object, Object> seen = new java.util.IdentityHashMap<>();
        Field value = field(first.getClass(), "val");
        Field[] links = links(first.getClass());
        nodes.add(first);
        for (int i = 0; i < nodes.size(); i++) {
            Object node = nodes.get(i);
            if (node == null) continue;
            for (Field link : links) nodes.add(link.get(node));
            nodes.set(i, value.get(node));
            seen.put(node, node);
            if (nodes.size() > 100L * seen.size() + 100000) throw new IllegalStateException("The nodes that it returned form a cycle.");
        }
        while (nodes.get(nodes.size() - 1) == null) nodes.remove(nodes.size() - 1);
        return nodes;
    }

    private static void write(Object value, StringBuilder out) throws Exception {
        if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ') out.append(String.format("\\u%04x", (int) letter));
                else out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
            }
            out.append('"');
        } else if (value instanceof java.util.Collection) {
            write(((java.util.Collection<?>) value).toArray(), out);
        } else if (value != null && value.getClass().isArray()) {
            out.append('[');
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) write(java.lang.reflect.Array.get(value, i), out.append(i > 0 ? "," : ""));
            out.append(']');
        } else if (value != null && value.getClass().getName().endsWith("Node")) {
            write(valuesOf(value), out);
        } else {
            out.append(value);
        }
    }

    /** Leaves the driver and reflection out of a stack trace. */
    private static Throwable trimmed(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int count = 0;
        while (count < frames.length && !frames[count].getClassName().contains("internal.reflect")) count++;
        error.setStackTrace(java.util.Arrays.copyOf(frames, count));
        return error;
    }

    public static void main(String[] unused) throws Throwable {
        java.io.PrintStream printer = System.out;
        long start = System.nanoTime();
        BanryeCall input = new BanryeCall(new String(System.in.readAllBytes(), "UTF-8"));
        Class<?> owner = Class.forName("@CLASS@", false, BanryeCall.class.getClassLoader());
        Method method = null;
        for (Method each : owner.getDeclaredMethods()) {
            boolean fits = each.getName().equals("@METHOD@") && each.getParameterCount() == @COUNT@;
            if (fits && (method == null || Modifier.isPublic(each.getModifiers()))) method = each;
        }
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) arguments[i] = input.read(types[i]);
        Constructor<?> make = owner.getDeclaredConstructor();
        make.setAccessible(true);
        method.setAccessible(true);
        long own = System.nanoTime() - start;
        Object result;
        try {
            result = method.invoke(make.newInstance(), arguments);
        } catch (InvocationTargetException thrown) {
            throw trimmed(thrown.getCause());
        }
        start = System.nanoTime();
        boolean isInPlace = method.getReturnType() == void.class;
        if (isInPlace) result = arguments[0];
        if (result == null && (isInPlace || method.getReturnType().getName().endsWith("Node"))) result = new int[0];
        StringBuilder text = new StringBuilder();
        write(result, text);
        own += System.nanoTime() - start;
        printer.write(("\036returned " + own / 1000000 + " " + text + "\n").getBytes("UTF-8"));
        printer.flush();
    }
}
