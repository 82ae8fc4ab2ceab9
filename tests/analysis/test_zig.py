from tests.analysis.check import check_graph, check_units, units_of


def test_units():
    check_units(
        "sample.zig",
        """
        8-10 function price: Looks up a price.
        12-12 class Size
        14-14 class StockError
        17-24 class Shelf: Holds the goods.
        21-23 method Shelf.refill: Fetches more from the store room.
        26-34 function Stack
        30-32 function Stack.top
        38-40 function test starts empty
        """,
    )


def test_branches():
    check_graph(
        "a.zig",
        """
        fn f(a: ?u8, t: *Box) !u8 {
            var x: u8 = 0;
            defer close(x);
            if (a) |v| {
                x = v;
            } else if (t.full) return error.Full else {
                t.size = x;
            }
            try t.push(.{ .x = 1 });
            const y = read(t) catch |err| {
                return err;
            };
            return if (y > 0) y else x;
        }
        """,
        """
        0 fn f(a: ?u8, t: *Box) !u8 | 1 2 3 | a>3 t>5 t>7 t>8
        1 var x: u8 = 0 | | x>2 x>7 x>14
        2 defer close(x)
        3 if (a) |v| | 4 5 8 9 | v>4
        4 x = v | | x>14
        5 if (t.full) | 6 7 8 9
        6 return error.Full
        7 t.size = x | | t>8
        8 try t.push(.{ .x = 1 }) | | t>9
        9 read(t) catch |err| | 10 11 12 15 | err>10
        10 return err
        11 const y = | | y>12 y>13
        12 if (y > 0) | 13 14
        13 y | | value>15
        14 x | | value>15
        15 return
        """,
    )


def test_loops_and_switch():
    check_graph(
        "a.zig",
        """
        fn f(rows: []Row) u8 {
            var n: u8 = 0;
            outer: for (rows) |row| {
                while (true) {
                    switch (row.next()) {
                        .skip => continue :outer,
                        .size => |size| n += size,
                        else => break,
                    }
                }
                log(n);
            }
            return n;
        }
        """,
        """
        0 fn f(rows: []Row) u8 | 1 2 12 | rows>2
        1 var n: u8 = 0 | | n>8 n>11 n>12
        2 for (rows) |row| | 3 4 | row>4
        3 while (true)
        4 switch (row.next()) | 3 5 6 7 8 9 10 11
        5 .skip =>
        6 continue :outer
        7 .size => |size| | | size>8
        8 n += size | | n>8 n>11 n>12
        9 else =>
        10 break
        11 log(n)
        12 return n
        """,
    )


def test_a_stray_quote_is_no_field():
    assert units_of("a.zig", "'") == []
