from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.go",
        """
        5-7 class Shelf: Shelf is a row of items.
        11-14 class Listener: Listener hears about changes.
        13-13 method Listener.Emptied: Emptied is called once nothing is left.
        15-15 class Count
        19-24 method Shelf.Refill: Refill fetches more from the store room.
        20-22 function Refill.half
        26-26 method Crate.Full
        29-29 function double: double gives twice as many.
        32-32 function command.Run
        35-40 function TestShelf
        36-36 method hooks.Before
        37-39 function TestShelf.t.Run starts empty
        """,
    )


def test_branches_and_early_exits():
    check_graph(
        "a.go",
        """
        func f(a, b int) int {
            if a < 0 {
                panic("a")
            } else if x := g(b); x > 0 {
                a = x
            } else {
                return 0
            }
            return a
        }
        """,
        """
        0 func f(a, b int) int | 1 | a>1 b>3
        1 if a < 0 | 2 3
        2 panic("a")
        3 if x := g(b); x > 0 | 4 5 6 | x>4
        4 a = x | | a>6
        5 return 0
        6 return a
        """,
    )


def test_loops_with_labels():
    check_graph(
        "a.go",
        """
        func f(rows [][]int) (n int) {
        outer:
            for _, row := range rows {
                for {
                    if bad(row) {
                        continue outer
                    }
                    if done() {
                        break
                    }
                    n++
                }
            }
            return n
        }
        """,
        """
        0 func f(rows [][]int) (n int) | 1 8 | rows>1 n>7 n>8
        1 for _, row := range rows | 2 3 | row>3
        2 for
        3 if bad(row) | 4 5
        4 continue outer
        5 if done() | 2 3 6 7
        6 break
        7 n++ | | n>7 n>8
        8 return n
        """,
    )


def test_switch_falls_through_only_when_told():
    check_graph(
        "a.go",
        """
        func f(x int) int {
            switch x {
            case 1:
                x = 2
                fallthrough
            case 2:
                log(x)
            default:
                x = 0
            }
            return x
        }
        """,
        """
        0 func f(x int) int | 1 9 | x>1 x>6 x>9
        1 switch x | 2 3 4 5 6 7 8
        2 case 1
        3 x = 2 | | x>6 x>9
        4 fallthrough
        5 case 2
        6 log(x)
        7 default
        8 x = 0 | | x>9
        9 return x
        """,
    )


def test_select_type_switch_and_goto():
    check_graph(
        "a.go",
        """
        func f(in chan any) {
        again:
            select {
            case item := <-in:
                switch v := item.(type) {
                case int:
                    use(v)
                }
            case <-tick:
                goto again
            }
            stop()
        }
        """,
        """
        0 func f(in chan any) | 1 2 3 8 | in>2
        1 select | 6 7
        2 case item := <-in | | item>3
        3 switch v := item.(type) | 4 5 | v>5
        4 case int
        5 use(v)
        6 case <-tick
        7 goto again
        8 stop()
        """,
    )


def test_updates_keys_and_closures():
    check_graph(
        "a.go",
        """
        func (s *S) f(size int) T {
            out, err := T{size: 1}, g("size")
            decode(&out)
            out.items[0] = size
            s.Add(out)
            defer func() { if err != nil { return } }()
            return s.last
        }
        """,
        """
        0 func (s *S) f(size int) T | 1 2 3 4 5 6 | size>3 s>4
        1 out, err := T{size: 1}, g("size") | | out>2 err>5
        2 decode(&out) | | out>3
        3 out.items[0] = size | | out>4
        4 s.Add(out) | | s>6
        5 defer func() { if err != nil { return } }()
        6 return s.last
        """,
    )


def test_an_if_tests_the_value_that_it_binds():
    check_graph(
        "a.go",
        """
        func f() error {
            v, err := g()
            if err := check(v); err != nil {
                return err
            }
            if n := 1; v > n {
                stop()
            }
        }
        """,
        """
        0 func f() error | 1 2
        1 v, err := g() | | v>2 v>4
        2 if err := check(v); err != nil | 3 4 | err>3
        3 return err
        4 if n := 1; v > n | 5
        5 stop()
        """,
    )
