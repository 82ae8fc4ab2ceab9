from tests.analysis.check import check_graph, check_units, units_of


def test_units():
    check_units(
        "sample.ex",
        """
        1-29 class Shop.Shelf: Holds the goods.
        10-10 class Shop.Shelf.t
        12-14 method Shop.Shelf.price: Looks up a price.
        15-15 method Shop.Shelf.price
        18-20 method Shop.Shelf.refill: Fetches more from the store room.
        22-22 method Shop.Shelf.empty
        24-24 method Shop.Shelf.is_full
        26-28 method Shop.Shelf.counted
        31-34 class Priced
        32-33 method Priced.cost: Gives the cost.
        37-37 method Priced, for: Shop.Shelf.cost
        40-44 class Shop.ShelfTest
        41-43 method Shop.ShelfTest.test starts empty
        """,
    )


def test_branches():
    check_graph(
        "a.ex",
        """
        def f(a, %{size: b}) do
          {:ok, x} = read(a)
          if x > b do
            raise "a #{x}"
          else
            log(:x)
          end
          y =
            case a do
              [head | _] when head > b -> head
              ^x -> 0
            end
          unless y, do: stop(), else: go(y)
        end
        """,
        """
        0 def f(a, %{size: b}) | 1 2 | a>1 b>2 a>5 b>6
        1 {:ok, x} = read(a) | | x>2 x>3 x>8
        2 if x > b do | 3 4 5 10 11
        3 raise "a #{x}"
        4 log(:x)
        5 case a do | 6 7 8 9
        6 [head | _] when head > b -> | | head>7
        7 head | | y>10
        8 ^x ->
        9 0 | | y>10
        10 y = | | y>11 y>13
        11 unless y, do | 12 13
        12 stop()
        13 go(y)
        """,
    )


def test_with_cond_and_for():
    check_graph(
        "a.ex",
        """
        def f(a) do
          with {:ok, rows} <- read(a) do
            for row <- rows do
              cond do
                row > a -> keep(row)
                true -> Enum.map(row, fn a -> a end)
              end
            end
          else
            {:error, reason} -> log(reason)
          end
        end
        """,
        """
        0 def f(a) | 1 | a>1 a>4 a>7
        1 with {:ok, rows} <- read(a) do | 2 8 9 10 | rows>2
        2 for row <- rows do | 3 | row>4 row>5 row>7
        3 cond do | 4 5 6 7
        4 row > a ->
        5 keep(row)
        6 true ->
        7 Enum.map(row, fn a -> a end)
        8 else
        9 {:error, reason} -> | | reason>10
        10 log(reason)
        """,
    )


def test_a_function_with_handlers():
    check_graph(
        "a.ex",
        """
        def f(a) do
          go(a)
        rescue
          e in Full -> log(e)
        after
          close(a)
        end
        """,
        """
        0 def f(a) | 1 5 | a>2 a>5
        1 do | 2 3 4
        2 go(a)
        3 e in Full -> | | e>4
        4 log(e)
        5 close(a)
        """,
    )


def test_try():
    check_graph(
        "a.ex",
        """
        def f(a) do
          try do
            go(a)
          catch
            :exit, reason -> log(reason)
          end
          done()
        end
        """,
        """
        0 def f(a) | 1 5 | a>2
        1 try do | 2 3 4
        2 go(a)
        3 :exit, reason -> | | reason>4
        4 log(reason)
        5 done()
        """,
    )


def test_an_operator_is_defined_by_its_sign():
    [unit] = units_of("a.ex", "def left <|> right, do: left")
    assert (unit.kind, unit.name) == ("function", "<|>")
