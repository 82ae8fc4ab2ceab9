from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.sol",
        """
        6-6 class Price
        9-11 function price: Looks up a price.
        13-16 class IShelf
        15-15 method IShelf.count: Counts the goods.
        21-49 class Shelf: Holds the goods.
        22-24 class Shelf.Item
        26-26 class Shelf.Size
        28-28 class Shelf.Refilled
        29-29 class Shelf.Full
        34-37 method Shelf.onlyOwner
        39-41 method Shelf.constructor
        43-43 method Shelf.receive
        45-48 method Shelf.refill
        51-55 class Sums
        52-54 method Sums.add
        """,
    )


def test_branches_and_loops():
    check_graph(
        "a.sol",
        """
        function f(uint a, Box t) returns (uint sum) {
          (uint x, uint y) = split(a);
          if (a > 0) {
            x = 1;
          } else if (y > 0) revert Full(x);
          else t.size = x;
          for (uint i = 0; i < x; i++) {
            if (i == y) continue;
            unchecked { sum += i; }
          }
          do { x--; } while (x > 5);
          return sum;
        }
        """,
        """
        0 function f(uint a, Box t) returns (uint sum) | 1 2 | a>1 a>2 t>6 sum>10 sum>13
        1 (uint x, uint y) = split(a) | | y>4 x>5 x>6 x>7 y>8 x>11
        2 if (a > 0) | 3 4 7 11 12 13
        3 x = 1 | | x>7 x>11
        4 if (y > 0) | 5 6 7 11 12 13
        5 revert Full(x)
        6 t.size = x
        7 for (uint i = 0; i < x; i++) | 8 | i>8 i>10
        8 if (i == y) | 9 10
        9 continue
        10 sum += i | | sum>10 sum>13
        11 x-- | | x>11 x>12
        12 while (x > 5) | 11
        13 return sum
        """,
    )


def test_try_and_assembly():
    check_graph(
        "a.sol",
        """
        function f(uint a) {
          try oracle.ask(a) returns (uint v) {
            keep(v);
          } catch Error(string memory reason) {
            log(reason);
          }
          assembly {
            let y := add(a, 1)
            if y { a := y }
          }
          keep(a);
        }
        """,
        """
        0 function f(uint a) | 1 5 6 7 9 | a>1 a>6 a>9
        1 try oracle.ask(a) returns (uint v) | 2 3 4 | v>2
        2 keep(v)
        3 catch Error(string memory reason) | | reason>4
        4 log(reason)
        5 assembly
        6 let y := add(a, 1) | | y>7 y>8
        7 if y | 8
        8 a := y | | a>9
        9 keep(a)
        """,
    )
