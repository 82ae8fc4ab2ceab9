import pytest

from tests.analysis.check import check_graph, check_units, units_of


def test_units():
    check_units(
        "sample.dart",
        """
        6-8 function price: Looks up a price.
        10-10 function twice
        12-12 class Listener
        14-14 class Size
        17-45 class Shelf: Holds the goods.
        21-21 method Shelf.Shelf
        23-25 method Shelf.empty
        27-27 method Shelf.of
        30-34 method Shelf.refill: Fetches more from the store room.
        32-32 function refill.note
        36-36 method Shelf.isFull
        38-40 method Shelf.label
        42-42 method Shelf.operator ==
        44-44 method Shelf.dust
        47-49 class Counted
        48-48 method Counted.count
        52-52 method String.shout
        55-59 function main
        56-58 function main.test starts empty
        """,
    )


def test_branches():
    check_graph(
        "a.dart",
        """
        int f(a, {b = 1}) {
          var x = 0, t = Box();
          if (a > 0) {
            x = 1;
          } else if (b) {
            throw Error('a $x');
          } else {
            t.size = x;
          }
          t.push(x, b: 2);
          return t.map((row) { return row + a; });
        }
        """,
        """
        0 int f(a, {b = 1}) | 1 2 | a>2 b>4 a>8
        1 var x = 0, t = Box() | | x>5 t>6 x>6 t>7 x>7
        2 if (a > 0) | 3 4 7 8
        3 x = 1 | | x>7
        4 if (b) | 5 6 7 8
        5 throw Error('a $x')
        6 t.size = x | | t>7
        7 t.push(x, b: 2) | | t>8
        8 return t.map((row) { return row + a; })
        """,
    )


def test_loops_and_labels():
    check_graph(
        "a.dart",
        """
        void f(rows) {
          var n = 0;
          outer:
          for (final row in rows) {
            for (var i = 0; i < row; i++) {
              if (i > 9) continue outer;
              n += i;
            }
          }
          do { n--; } while (n > 5);
          while (true) {
            if (done(n)) break;
          }
        }
        """,
        """
        0 void f(rows) | 1 2 7 8 9 10 11 | rows>2
        1 var n = 0 | | n>6 n>7
        2 for (final row in rows) | 3 | row>3
        3 for (var i = 0; i < row; i++) | 4 | i>4 i>6
        4 if (i > 9) | 3 5 6
        5 continue outer
        6 n += i | | n>6 n>7
        7 n-- | | n>7 n>8 n>10
        8 while (n > 5) | 7
        9 while (true)
        10 if (done(n)) | 9
        11 break
        """,
    )


def test_cases_do_not_fall_through_unless_empty():
    check_graph(
        "a.dart",
        """
        void f(a) {
          switch (a) {
            case 1:
            case 2:
              small();
            case Box(:var size):
              big(size);
            default:
              other();
          }
        }
        """,
        """
        0 void f(a) | 1 | a>1
        1 switch (a) | 2 3 4 5 6 7 8
        2 case 1
        3 case 2
        4 small()
        5 case Box(:var size) | | size>6
        6 big(size)
        7 default
        8 other()
        """,
    )


def test_handlers():
    check_graph(
        "a.dart",
        """
        Future<void> f(a) async {
          try {
            await go(a);
          } on Full catch (e) {
            log(e);
          } on Empty {
            rethrow;
          } catch (e) {
            drop(e);
          } finally {
            close();
          }
        }
        """,
        """
        0 Future<void> f(a) | 1 9 | a>2
        1 try | 2 3 4 5 6 7 8
        2 await go(a)
        3 on Full catch (e) | | e>4
        4 log(e)
        5 on Empty
        6 rethrow
        7 catch (e) | | e>8
        8 drop(e)
        9 close()
        """,
    )


def test_an_expression_body():
    check_graph(
        "a.dart",
        """
        int f(a) => a.size + 1;
        """,
        """
        0 int f(a) => | 1 | a>1
        1 a.size + 1
        """,
    )


@pytest.mark.parametrize("line", ["say(x)", "say(x", "if (a) {", "x =", 'say("it is'])
def test_a_half_typed_method_leaves_the_next_in_its_class(line):
    code = f"class A {{\n  void typed(a) {{\n    {line}\n  }}\n\n  void later() {{}}\n}}\n"
    methods = [unit for unit in units_of("a.dart", code) if unit.sequence]
    assert [(unit.container, unit.name) for unit in methods] == [("A", "typed"), ("A", "later")]
