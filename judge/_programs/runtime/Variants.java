package banrye;

import java.io.*;

/**
 * Tells a program that holds many edits which of them to use. See ../../_source/instrument/.
 *
 * It has no static initializer, so that WarmHost can reset it between inputs.
 */
public final class Variants {
    public static int[] chosen;
    private static boolean[] isSeen;
    private static long steps, mostSteps;
    private static boolean isTraced;

    /** The choice is: most steps, most milliseconds, whether to trace, and then each slot and variant. */
    private static void takeChoice() {
        byte[] bytes = new byte[2048];
        String[] words;
        try (InputStream file = new FileInputStream(@CHOICE@)) {
            words = new String(bytes, 0, file.read(bytes)).trim().split(" ");
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        mostSteps = Long.parseLong(words[0]);
        isTraced = words[2].equals("1");
        isSeen = new boolean[@SLOTS@ + 1];
        chosen = new int[@SLOTS@ + 1];
        for (int i = 3; i < words.length; i += 2) chosen[Integer.parseInt(words[i])] = Integer.parseInt(words[i + 1]);
    }

    /** Counts a step, and gives the variant that is chosen at a slot, or 0 for the original. */
    public static int enter(int slot) {
        if (chosen == null) takeChoice();
        if (++steps > mostSteps) throw new Error("out of steps", null, false, false) {};
        if (isTraced && (steps & (steps - 1)) == 0) System.err.println("\036steps " + steps);
        if (isTraced && !isSeen[slot]) {
            isSeen[slot] = true;
            System.err.println("\036slot " + slot);
        }
        return chosen[slot];
    }
}
