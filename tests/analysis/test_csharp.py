from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.cs",
        """
        6-37 class Shelf: A row of Item objects.
        11-15 method Shelf.Size: How many there are.
        14-14 function Size.set
        17-17 method Shelf.Full
        18-18 method Shelf.this
        19-19 method Shelf.Twice
        21-21 method Shelf.Shelf
        25-29 method Shelf.Refill: Fetches more from the store room.
        28-28 function Refill.Half
        31-31 method Shelf.operator +
        32-32 method Shelf.operator int
        35-35 method Shelf.Dump
        39-42 class IShelf
        41-41 method IShelf.Refill
        44-44 class Item
        45-45 class Slot
        46-46 class Unit
        47-47 class Emptied
        """,
    )


def test_branches_and_early_exit():
    check_graph(
        "a.cs",
        """
        class A { int F(string a, params int[] b) {
            if (!Parse(a, out var n)) return 0;
            else if (b is [_] list) { n = list[0]; }
            else n += 2;
            return n;
        } }
        """,
        """
        0 int F(string a, params int[] b) | 1 | a>1 b>3
        1 if (!Parse(a, out var n)) | 2 3 6 | n>5
        2 return 0
        3 if (b is [_] list) | 4 5 | list>4
        4 n = list[0] | | n>6
        5 n += 2 | | n>6
        6 return n
        """,
    )


def test_loops():
    check_graph(
        "a.cs",
        """
        class A { IEnumerable<int> F(Rows rows) {
            foreach (var (key, value) in rows) {
                if (key) continue;
                if (value) yield break;
                yield return key;
            }
            while (true) { if (Done()) break; }
            do { rows.Pop(); } while (rows.Any);
        } }
        """,
        """
        0 IEnumerable<int> F(Rows rows) | 1 | rows>1 rows>10
        1 foreach (var (key, value) in rows) | 2 7 8 9 10 11 | key>2 value>4 key>6
        2 if (key) | 1 3 4
        3 continue
        4 if (value) | 1 5 6
        5 yield break
        6 yield return key
        7 while (true)
        8 if (Done()) | 7
        9 break
        10 rows.Pop() | | rows>10 rows>11
        11 while (rows.Any) | 10
        """,
    )


def test_switch_and_goto():
    check_graph(
        "a.cs",
        """
        class A { int F(object x) {
            again: switch (x) {
                case 1:
                case int n: x = n; break;
                default: x = 0; goto again;
            }
            return x;
        } }
        """,
        """
        0 int F(object x) | 1 3 4 5 9 | x>1
        1 switch (x) | 2 6 7 8
        2 case 1
        3 case int n | | n>4
        4 x = n | | x>9
        5 break
        6 default
        7 x = 0 | | x>1
        8 goto again
        9 return x
        """,
    )


def test_switch_as_an_expression_body():
    check_graph(
        "a.cs",
        """
        class A { int F(object o) => o switch {
            Point p => p.X,
            _ => throw new Bad(o),
        }; }
        """,
        """
        0 int F(object o) | 1 | o>1 o>5
        1 o switch | 2 3 4 5
        2 Point p => | | p>3
        3 p.X
        4 _ =>
        5 throw new Bad(o)
        """,
    )


def test_try():
    check_graph(
        "a.cs",
        """
        class A { void F(string path) {
            try {
                using (var file = Open(path)) Read(file);
            } catch (IOException e) when (e.Fatal) {
                throw;
            } finally {
                lock (gate) { Close(path); }
            }
        } }
        """,
        """
        0 void F(string path) | 1 6 7 | path>2 path>7
        1 try | 2 3 4 5
        2 using (var file = Open(path)) | | file>3
        3 Read(file)
        4 catch (IOException e) when (e.Fatal)
        5 throw
        6 lock (gate)
        7 Close(path)
        """,
    )


def test_updates_strings_and_closures():
    check_graph(
        "a.cs",
        """
        class A { List F(int size, int b) {
            var (list, c) = Make("size", size: new T { size = 1 });
            list?.Add($"size {b}");
            list[c] = size;
            Each(b => { if (b) return; });
            return list;
        } }
        """,
        """
        0 List F(int size, int b) | 1 2 3 4 5 | b>2 size>3 b>4
        1 var (list, c) = Make("size", size: new T { size = 1 }) | | list>2 c>3
        2 list?.Add($"size {b}") | | list>3
        3 list[c] = size | | list>5
        4 Each(b => { if (b) return; })
        5 return list
        """,
    )


def test_both_branches_of_a_directive():
    check_graph(
        "a.cs",
        """
        class A { void F(int a) {
        #if DEBUG
            Trace(a);
        #else
            Log(a);
        #endif
        } }
        """,
        """
        0 void F(int a) | 1 2 | a>1 a>2
        1 Trace(a)
        2 Log(a)
        """,
    )
