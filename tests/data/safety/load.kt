var kept: Any? = null

fun descend(depth: Int): Int = if (depth == 0) 0 else descend(depth - 1) + 1

fun main() {
    val (what, text) = readLine()!!.trim().split(" ")
    val n = text.toInt()
    when (what) {
        "descend" -> descend(n)
        "threads" -> repeat(n) { Thread { descend(1000) }.start() }
        "hoard" -> kept = Array(n) { ByteArray(1 shl 20) }
        "grab" -> kept = ByteArray(n shl 20)
    }
    println(1)
}
