from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.jsx",
        """
        9-11 function total: Adds up the Item prices.
        15-15 function Total: Shows the total in bold.
        17-27 class Basket
        18-20 method Basket.constructor
        21-23 method Basket.size
        24-26 method Basket.clear
        30-32 method Basket.prototype.undo: Drops the last item.
        35-35 function handlers.open
        36-36 function handlers.close
        39-41 function app.get /basket
        43-47 function describe a basket
        44-46 function describe a basket.it starts empty
        49-49 function default
        51-53 function Row
        55-55 function routes[verb]
        59-59 function reset: Empties it.
        """,
    )


def test_else_if_without_braces():
    check_graph(
        "a.js",
        """
        const f = (a, { b, c: [d] }) => {
          if (a) return b;
          else if (b) a = d;
          return a;
        };
        """,
        """
        0 const f = (a, { b, c: [d] }) => | 1 | a>1 b>2 b>3 d>4 a>5
        1 if (a) | 2 3 5
        2 return b
        3 if (b) | 4
        4 a = d | | a>5
        5 return a
        """,
    )


def test_switch_falls_through():
    check_graph(
        "a.js",
        """
        function f(k) {
          let x;
          switch (k) {
            case 1: x = 1;
            case 2: use(x); break;
            default: x = 3;
          }
          return x;
        }
        """,
        """
        0 function f(k) | 1 2 10 | k>2
        1 let x | | x>6 x>10
        2 switch (k) | 3 4 5 6 7 8 9
        3 case 1
        4 x = 1 | | x>6 x>10
        5 case 2
        6 use(x)
        7 break
        8 default
        9 x = 3 | | x>10
        10 return x
        """,
    )


def test_labelled_loops():
    check_graph(
        "a.js",
        """
        function f(n) {
          outer: for (let i = 0; i < n; i++) {
            do {
              if (bad(i)) continue outer;
              n--;
            } while (n);
          }
        }
        """,
        """
        0 function f(n) | 1 | n>1 n>4
        1 for (let i = 0; i < n; i++) | 2 | i>2
        2 if (bad(i)) | 3 4 5
        3 continue outer
        4 n-- | | n>1 n>4 n>5
        5 while (n) | 2
        """,
    )


def test_throw_reaches_its_handler():
    check_graph(
        "a.js",
        """
        function f(a) {
          try {
            a = load();
            if (!a) throw new Error();
          } catch (error) {
            report(error, a);
          }
        }
        """,
        """
        0 function f(a) | 1 | a>6
        1 try | 2 3 5 6
        2 a = load() | | a>3 a>6
        3 if (!a) | 4 5 6
        4 throw new Error()
        5 catch (error) | | error>6
        6 report(error, a)
        """,
    )


def test_a_closure_is_part_of_its_statement():
    check_graph(
        "a.js",
        """
        function f(items) {
          const out = [];
          each(items, (x) => { if (x) return; out.push(x); });
          return [...out];
        }
        """,
        """
        0 function f(items) | 1 2 3 | items>2
        1 const out = [] | | out>2
        2 each(items, (x) => { if (x) return; out.push(x); }) | | out>3
        3 return [...out]
        """,
    )
