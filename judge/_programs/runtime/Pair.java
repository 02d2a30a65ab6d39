/** Appended to a submission that imports javafx.util.Pair, which came with Oracle's Java 8. */
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) { super(key, value); }
}
