// Breadth-first search, a level at a time, over pairs of cell numbers.
fun roll(cells: String, from: Int, step: Int): Int {
    var cell = from
    while (cells[cell] != 'O' && cells[cell + step] != '#') cell += step
    return cell
}

fun solve(cells: String, width: Int): Int {
    var level = listOf(Pair(cells.indexOf('R'), cells.indexOf('B')))
    val seen = level.toMutableSet()
    for (tilts in 1..10) {
        val next = mutableListOf<Pair<Int, Int>>()
        for ((fromRed, fromBlue) in level) {
            for (step in intArrayOf(-1, -width, 1, width)) {
                var red = roll(cells, fromRed, step)
                var blue = roll(cells, fromBlue, step)
                if (cells[blue] == 'O') continue
                if (cells[red] == 'O') return tilts
                if (red == blue) {
                    if (fromRed * step < fromBlue * step) red -= step else blue -= step
                }
                if (seen.add(Pair(red, blue))) next.add(Pair(red, blue))
            }
        }
        level = next
    }
    return -1
}

fun main() {
    val words = System.`in`.bufferedReader().readText().trim().split(Regex("\\s+"))
    println(solve(words.drop(2).joinToString(""), words[1].toInt()))
}
