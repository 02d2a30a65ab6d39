package banrye;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** Is called by a Java source that is traced, and writes the rows that ../../_tracing/ reads. */
public final class BanryeTrace {
    private static final int MOST_EVENTS = 12000, MOST_LINES = 1 << 13, MOST_TEXT = 3000, SHORT_LIST = 12;
    private static final String[] KINDS = {"step", "after", "call"};
    private static final int[][] COUNTS = new int[3][MOST_LINES];
    private static final int QUOTA = Integer.parseInt(System.getenv("BANRYE_OBSERVE"));
    private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static PrintStream report;
    private static int events;

    /** Writes a step, a call or what follows a statement, unless its line has had its share of them. */
    public static boolean at(int kind, int line, String function) {
        if (events > MOST_EVENTS || COUNTS[kind][line % MOST_LINES] > QUOTA) return false;
        try {
            if (report == null) report = new PrintStream(new FileOutputStream("banrye-report"), true, "UTF-8");
            if (++events > MOST_EVENTS || ++COUNTS[kind][line % MOST_LINES] > QUOTA) {
                report.println(events > MOST_EVENTS ? "cut" : "folded\t" + line);
                return false;
            }
            long height = StackWalker.getInstance().walk(frames -> frames.count());
            report.println(KINDS[kind] + "\t" + line + "\t" + height + "\t" + printed() + "\t" + function);
            return true;
        } catch (IOException error) {
            return false;
        }
    }

    private static long printed;

    private static long printed() {
        try {
            printed = OUT.getChannel().position();
        } catch (IOException closed) {
            // Nothing more can be printed then.
        }
        return printed;
    }

    public static void value(String name, Object value) {
        String text = shown(value, rankOf(value), 0);
        report.println("value\t" + name + "\t" + (text.length() > MOST_TEXT ? text.substring(0, MOST_TEXT) + "..." : text));
    }

    private static int rankOf(Object value) {
        if (value == null) return 0;
        if (value instanceof List && !((List<?>) value).isEmpty()) return ((List<?>) value).get(0) instanceof List ? 2 : 1;
        return value.getClass().getName().lastIndexOf('[') + 1;
    }

    private static String quoted(CharSequence text, String quote) {
        String start = text.length() > 200 ? text.subSequence(0, 200) + "..." : text.toString();
        start = start.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
        return quote + start.replace("\r", "\\r").replace("\t", "\\t").replace("\0", "\\0") + quote;
    }

    /** The rest of a long list is written as its first item and an ellipsis, if it is all alike. */
    private static String listed(Iterator<?> items, int length, int rank, int level) {
        List<String> texts = new ArrayList<>();
        int most = rank <= 1 ? 1100 : rank == 2 ? 32 : rank == 3 ? 10 : 5;
        while (items.hasNext() && texts.size() < most) texts.add(shown(items.next(), rank, level + 1));
        int kept = texts.size();
        while (length > SHORT_LIST && kept > 1 && texts.get(kept - 1).equals(texts.get(kept - 2))) kept--;
        String rest = kept < texts.size() ? "..." : kept < length ? ", ..." : "";
        return "[" + String.join(", ", texts.subList(0, kept)) + rest + "]";
    }

    /** Shows a value, and calls none of the program's own methods to do so. */
    private static String shown(Object value, int rank, int level) {
        if (value == null) return "null";
        Class<?> type = value.getClass();
        if (level > 4) return "...";
        if (type.isArray()) {
            int length = Array.getLength(value);
            return listed(java.util.stream.IntStream.range(0, length).mapToObj(i -> Array.get(value, i)).iterator(), length, rank, level);
        }
        if (value instanceof Enum) return ((Enum<?>) value).name();
        if (!type.getModule().isNamed()) return fieldsOf(value, level);
        if (value instanceof CharSequence) return quoted((CharSequence) value, "\"");
        if (value instanceof Character) return quoted(value.toString(), "'");
        if (value instanceof Number || value instanceof Boolean) return value.toString();
        if (value instanceof Map) return shown(((Map<?, ?>) value).entrySet(), 1, level);
        if (value instanceof Collection) return listed(((Collection<?>) value).iterator(), ((Collection<?>) value).size(), rank, level);
        if (!(value instanceof Map.Entry)) return "?";
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
        return "(" + shown(entry.getKey(), 1, level + 1) + ", " + shown(entry.getValue(), 1, level + 1) + ")";
    }

    private static String fieldsOf(Object value, int level) {
        StringJoiner fields = new StringJoiner(", ", "{", "}");
        for (Field field : value.getClass().getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
            try {
                field.setAccessible(true);
                fields.add(field.getName() + ": " + shown(field.get(value), 2, level + 2));
            } catch (IllegalAccessException error) {
                fields.add("?");
            }
        }
        return fields.toString();
    }
}
