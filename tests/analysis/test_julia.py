from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.jl",
        """
        10-12 function Shop.price: Looks up a price.
        14-14 function Shop.twice
        16-16 class Shop.Furniture
        19-22 class Shop.Shelf: Holds the goods.
        21-21 method Shelf.Shelf
        25-27 function Shop.refill!: Fetches more from the store room.
        29-29 method Base.length
        31-33 function Shop.counted
        35-37 function Shop.testset starts empty
        """,
    )


def test_branches():
    check_graph(
        "a.jl",
        """
        function f(a::Int, t; b = 1)
            x, y = split(a)
            if a > 0
                x = 1
            elseif b
                throw(Full("a $x"))
            else
                t.size = x
            end
            push!(t, y)
            return t
        end
        """,
        """
        0 function f(a::Int, t; b = 1) | 1 2 | a>1 a>2 b>4 t>6 t>7
        1 x, y = split(a) | | x>5 x>6 y>7
        2 if a > 0 | 3 4 7 8
        3 x = 1
        4 elseif b | 5 6 7 8
        5 throw(Full("a $x"))
        6 t.size = x | | t>7
        7 push!(t, y) | | t>8
        8 return t
        """,
    )


def test_loops_handlers_and_do_blocks():
    check_graph(
        "a.jl",
        """
        function f(rows)
            n = 0
            for row in rows
                row.skip && continue
                n += row.size
            end
            try
                open(rows) do io
                    write(io, n)
                end
            catch e
                log(e)
            finally
                close(rows)
            end
        end
        """,
        """
        0 function f(rows) | 1 2 5 10 | rows>2 rows>6 rows>10
        1 n = 0 | | n>4 n>7
        2 for row in rows | 3 | row>3 row>4
        3 row.skip && continue | 4
        4 n += row.size | | n>4 n>7
        5 try | 6 7 8 9
        6 open(rows) do io | | io>7
        7 write(io, n)
        8 catch e | | e>9
        9 log(e)
        10 close(rows)
        """,
    )


def test_a_short_function():
    check_graph(
        "a.jl",
        """
        f(a, b) = a + 1
        """,
        """
        0 f(a, b) = | 1 | a>1
        1 a + 1
        """,
    )
