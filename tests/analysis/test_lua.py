from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.lua",
        """
        7-9 function price: Looks up a price.
        12-14 method M.shelf.refill: Fetches more from the store room.
        16-18 method M.open
        20-20 function double
        23-23 function events.close
        26-28 function it starts empty
        """,
    )


def test_branches():
    check_graph(
        "a.lua",
        """
        local function f(a, b)
          local x, t = 0, { a = 1 }
          if a then
            x = 1
          elseif b then
            error("b")
          else
            t.size = x
          end
          t:push(x)
          return t
        end
        """,
        """
        0 local function f(a, b) | 1 2 | a>2 b>4
        1 local x, t = 0, { a = 1 } | | t>6 x>6 t>7 x>7
        2 if a then | 3 4 7 8
        3 x = 1 | | x>7
        4 elseif b then | 5 6 7 8
        5 error("b")
        6 t.size = x | | t>7
        7 t:push(x) | | t>8
        8 return t
        """,
    )


def test_loops_and_goto():
    check_graph(
        "a.lua",
        """
        function f(rows)
          local n = 0
          for _, row in ipairs(rows) do
            if row.skip then goto continue end
            if row.last then break end
            n = n + 1
            ::continue::
          end
          repeat n = n - 1 until n < 5
          return n
        end
        """,
        """
        0 function f(rows) | 1 2 8 9 10 | rows>2
        1 local n = 0 | | n>7 n>8
        2 for _, row in ipairs(rows) do | 3 | row>3 row>5
        3 if row.skip then | 4 5
        4 goto continue
        5 if row.last then | 2 6 7
        6 break
        7 n = n + 1 | | n>7 n>8
        8 n = n - 1 | | n>8 n>9 n>10
        9 until n < 5 | 8
        10 return n
        """,
    )
