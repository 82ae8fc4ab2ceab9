from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.kt",
        """
        8-33 class Shelf: A row of items.
        9-11 method Shelf.init
        13-13 method Shelf.constructor
        16-17 method Shelf.full: Whether no room is left.
        19-22 method Shelf.label
        20-22 function label.set
        25-28 method Shelf.refill: Fetches more from the store room.
        27-27 function refill.half
        31-31 method Shelf.empty
        35-37 class Listener
        36-36 method Listener.emptied
        39-39 class Store
        41-41 class Count
        43-43 method List.second
        45-45 function double
        47-49 class cheapest
        48-48 method cheapest.compare
        51-51 function starts empty
        """,
    )


def test_branches_and_early_exit():
    check_graph(
        "a.kt",
        """
        fun f(a: Int?, b: Int): Int {
            var x = a ?: return 0
            if (x > 1) x = 1
            else if (b > 0) { x += b }
            else throw Bad()
            return x
        }
        """,
        """
        0 fun f(a: Int?, b: Int): Int | 1 | a>1 b>4 b>5
        1 var x = a ?: return 0 | 2 | x>2 x>5
        2 if (x > 1) | 3 4 7
        3 x = 1 | | x>7
        4 if (b > 0) | 5 6 7
        5 x += b | | x>7
        6 throw Bad()
        7 return x
        """,
    )


def test_loops_with_labels():
    check_graph(
        "a.kt",
        """
        fun f(rows: Rows): Int {
            var n = 0
            outer@ for ((key, value) in rows) {
                if (key) continue
                while (true) {
                    if (value) continue@outer
                    if (done()) break
                    n++
                }
            }
            do { n-- } while (n > 5)
            return n
        }
        """,
        """
        0 fun f(rows: Rows): Int | 1 2 11 12 13 | rows>2
        1 var n = 0 | | n>10 n>11
        2 outer@ for ((key, value) in rows) | 3 | key>3 value>6
        3 if (key) | 4 5 6
        4 continue
        5 while (true)
        6 if (value) | 7 8
        7 continue@outer
        8 if (done()) | 5 6 9 10
        9 break
        10 n++ | | n>10 n>11
        11 n-- | | n>11 n>12 n>13
        12 while (n > 5) | 11
        13 return n
        """,
    )


def test_when_as_an_expression_body():
    check_graph(
        "a.kt",
        """
        fun f(a: Any) = when (val x = g(a)) {
            1, 2 -> x
            is Text -> { log(a); 0 }
        }
        """,
        """
        0 fun f(a: Any) | 1 | a>1 a>5
        1 when (val x = g(a)) | 2 3 4 5 6 | x>3
        2 1, 2 ->
        3 x
        4 is Text ->
        5 log(a)
        6 0
        """,
    )


def test_when_as_a_statement():
    check_graph(
        "a.kt",
        """
        fun f(a: Int): Int {
            var x = 0
            when {
                a > 0 -> x = 1
                a < 0 -> x = 2
            }
            return x
        }
        """,
        """
        0 fun f(a: Int): Int | 1 2 7 | a>3 a>5
        1 var x = 0 | | x>7
        2 when | 3 4 5 6
        3 a > 0 ->
        4 x = 1 | | x>7
        5 a < 0 ->
        6 x = 2 | | x>7
        7 return x
        """,
    )


def test_try():
    check_graph(
        "a.kt",
        """
        fun f(path: Path) {
            try {
                read(path)
            } catch (e: IOException) {
                throw Failed(e)
            } finally {
                close(path)
            }
        }
        """,
        """
        0 fun f(path: Path) | 1 5 | path>2 path>5
        1 try | 2 3 4
        2 read(path)
        3 catch (e: IOException) | | e>4
        4 throw Failed(e)
        5 close(path)
        """,
    )


def test_updates_strings_and_closures():
    check_graph(
        "a.kt",
        """
        fun f(size: Int, b: Int): List {
            val out = make("size", size = c.size)
            out.add("a $b")
            out[0] = "${size}"
            each { b -> if (b) return@each }
            return out
        }
        """,
        """
        0 fun f(size: Int, b: Int): List | 1 2 3 4 5 | b>2 size>3 b>4
        1 val out = make("size", size = c.size) | | out>2
        2 out.add("a $b") | | out>3
        3 out[0] = "${size}" | | out>5
        4 each { b -> if (b) return@each }
        5 return out
        """,
    )


def test_guards_and_where_as_a_name():
    check_graph(
        "a.kt",
        """
        fun f(where: Op) {
            where.check()
            when (where) {
                is And if deep -> split()
                else -> keep()
            }
        }
        """,
        """
        0 fun f(where: Op) | 1 2 | where>1
        1 where.check() | | where>2
        2 when (where) | 3 4 5 6
        3 is And if deep ->
        4 split()
        5 else ->
        6 keep()
        """,
    )


def test_a_lambda_bound_to_a_name():
    check_graph(
        "a.kt",
        """
        val f = { a: Int ->
            val b = a + 1
            b
        }
        """,
        """
        0 val f = | 1 2 | a>1
        1 val b = a + 1 | | b>2
        2 b
        """,
    )
