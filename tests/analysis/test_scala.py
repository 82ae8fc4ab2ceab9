from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.scala",
        """
        7-19 class Shelf: A row of items.
        8-9 method Shelf.this
        12-16 method Shelf.refill: Fetches more from the store room.
        14-14 function refill.half
        18-18 method Shelf.+
        21-23 class Listener
        22-22 method Listener.emptied
        25-33 class Store
        26-26 class Store.Count
        28-28 method Store.double
        30-32 class Store.cheapest
        31-31 method cheapest.compare
        35-39 class ShelfSuite
        36-38 method ShelfSuite.test starts empty
        41-41 class Size
        43-43 class byName
        43-43 method byName.show
        45-45 method List.second
        """,
    )


def test_branches_and_the_last_value():
    check_graph(
        "a.scala",
        """
        def f(a: Int)(implicit b: Int): Int = {
          if (a < 0) return 0
          val x =
            if (b > 0) b
            else throw Bad(a)
          x + 1
        }
        """,
        """
        0 def f(a: Int)(implicit b: Int): Int = | 1 | a>1 b>3 b>4 a>5
        1 if (a < 0) | 2 3
        2 return 0
        3 if (b > 0) | 4 5 6 7
        4 b
        5 throw Bad(a)
        6 val x = | | x>7
        7 x + 1
        """,
    )


def test_loops():
    check_graph(
        "a.scala",
        """
        def f(rows: Rows): Int = {
          var n = 0
          for ((key, value) <- rows if key) n += value
          while (n > 9) { n = n / 2 }
          n
        }
        """,
        """
        0 def f(rows: Rows): Int = | 1 2 4 6 | rows>2
        1 var n = 0 | | n>3 n>4 n>5 n>6
        2 for ((key, value) <- rows if key) | 3 | key>2 value>3
        3 n += value | | n>3 n>4 n>5 n>6
        4 while (n > 9) | 5
        5 n = n / 2 | | n>4 n>5 n>6
        6 n
        """,
    )


def test_match_with_patterns():
    check_graph(
        "a.scala",
        """
        def f(x: Any) = x match {
          case Some(head :: tail) if ok =>
            val n = head
            log(n)
            tail
          case None => None
          case text: String => text
        }
        """,
        """
        0 def f(x: Any) = | 1 | x>1
        1 x match | 2 3 4 5 6 7 8 9
        2 case Some(head :: tail) if ok => | | head>3 tail>5
        3 val n = head | | n>4
        4 log(n)
        5 tail
        6 case None =>
        7 None
        8 case text: String => | | text>9
        9 text
        """,
    )


def test_try_without_braces():
    check_graph(
        "a.scala",
        """
        def f(path: Path) =
          try read(path)
          catch
            case e: IOException => throw Failed(e)
          finally close(path)
        """,
        """
        0 def f(path: Path) = | 1 5 | path>2 path>5
        1 try | 2 3 4
        2 read(path)
        3 case e: IOException => | | e>4
        4 throw Failed(e)
        5 close(path)
        """,
    )


def test_updates_strings_and_closures():
    check_graph(
        "a.scala",
        """
        def f(size: Int, b: Int) = {
          val (out, c) = make("size", size = d.size)
          out.add(s"$b")
          out(c) = size
          each { b => if (b) return }
          out
        }
        """,
        """
        0 def f(size: Int, b: Int) = | 1 2 3 4 5 | b>2 size>3 b>4
        1 val (out, c) = make("size", size = d.size) | | out>2 c>3
        2 out.add(s"$b") | | out>3
        3 out(c) = size | | out>5
        4 each { b => if (b) return }
        5 out
        """,
    )
