from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.java",
        """
        8-52 class Shelf: A row of Item objects.
        12-16 class Shelf.CHEAPEST: Orders by price.
        13-15 method CHEAPEST.compare
        18-18 method Shelf.room
        20-22 method Shelf.Shelf
        25-30 method Shelf.refill: Fetches more from the store room.
        28-28 function refill.run
        32-35 class Shelf.Listener
        34-34 method Listener.emptied: Called once nothing is left.
        37-41 class Shelf.Unit
        39-39 method BOX.count
        43-47 class Shelf.Item
        44-46 method Item.Item
        49-51 class Shelf.Fragile
        50-50 method Fragile.level
        """,
    )


def test_branches_and_early_exit():
    check_graph(
        "a.java",
        """
        class A { int f(int a, int... b) {
            if (a < 0) return 0; // why
            else if (b == null) { a = 1; }
            else a += 2;
            return a;
        } }
        """,
        """
        0 int f(int a, int... b) | 1 | a>1 b>3 a>5
        1 if (a < 0) | 2 3 6
        2 return 0
        3 if (b == null) | 4 5
        4 a = 1 | | a>6
        5 a += 2 | | a>6
        6 return a
        """,
    )


def test_loops_with_labels():
    check_graph(
        "a.java",
        """
        class A { int f(int[][] rows) {
            int n = 0;
            outer: for (var row : rows) {
                for (int i = 0; ; i++) {
                    if (row[i] < 0) continue outer;
                    if (row[i] > 9) break;
                    n++;
                }
            }
            do { n--; } while (n > 5);
            return n;
        } }
        """,
        """
        0 int f(int[][] rows) | 1 2 9 10 11 | rows>2
        1 int n = 0 | | n>8 n>9
        2 for (var row : rows) | 3 4 | row>4 row>6
        3 for (int i = 0; ; i++) | | i>4 i>6
        4 if (row[i] < 0) | 5 6
        5 continue outer
        6 if (row[i] > 9) | 3 4 7 8
        7 break
        8 n++ | | n>8 n>9
        9 n-- | | n>9 n>10 n>11
        10 while (n > 5) | 9
        11 return n
        """,
    )


def test_switch_falls_through():
    check_graph(
        "a.java",
        """
        class A { int f(int x) {
            switch (x) {
                case 1: x = 2;
                case 2: log(x); break;
                default: x = 0;
            }
            return x;
        } }
        """,
        """
        0 int f(int x) | 1 9 | x>1 x>5 x>9
        1 switch (x) | 2 3 4 5 6 7 8
        2 case 1
        3 x = 2 | | x>5 x>9
        4 case 2
        5 log(x)
        6 break
        7 default
        8 x = 0 | | x>9
        9 return x
        """,
    )


def test_switch_as_a_value_with_patterns():
    check_graph(
        "a.java",
        """
        class A { int f(Object o) {
            return switch (o) {
                case Point(int x, int y) -> x + y;
                case String s -> { log(s); yield 1; }
            };
        } }
        """,
        """
        0 int f(Object o) | 1 7 | o>1
        1 switch (o) | 2 3 4 5 6
        2 case Point(int x, int y) -> | | x>3 y>3
        3 x + y | | value>7
        4 case String s -> | | s>5
        5 log(s)
        6 yield 1 | | value>7
        7 return
        """,
    )


def test_try():
    check_graph(
        "a.java",
        """
        class A { void f(Path path) {
            try (var file = open(path)) {
                synchronized (file) { read(file); }
            } catch (IOException e) {
                throw new Failed(e);
            } finally {
                close(path);
            }
        } }
        """,
        """
        0 void f(Path path) | 1 6 | path>1 path>6
        1 try (var file = open(path)) | 2 3 4 5 | file>2 file>3
        2 synchronized (file)
        3 read(file)
        4 catch (IOException e) | | e>5
        5 throw new Failed(e)
        6 close(path)
        """,
    )


def test_updates_strings_and_closures():
    check_graph(
        "a.java",
        """
        class A { List f(int size, int b) {
            var out = make("size", size(), c.size);
            out.add(b);
            out.first = size;
            each(b -> { if (b) return; });
            return out;
        } }
        """,
        """
        0 List f(int size, int b) | 1 2 3 4 5 | b>2 size>3 b>4
        1 var out = make("size", size(), c.size) | | out>2
        2 out.add(b) | | out>3
        3 out.first = size | | out>5
        4 each(b -> { if (b) return; })
        5 return out
        """,
    )
