from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.hs",
        """
        10-12 function price: Looks up a price.
        15-16 class Shelf: Holds the goods.
        18-18 class Price
        20-20 class Stock
        22-24 class Counted
        24-24 method Counted.count: Counts the goods.
        27-27 method Shelf.count
        30-36 function refill: Fetches more from the store room.
        36-36 function refill.add
        38-39 function (<+>)
        41-42 function main
        """,
    )


def test_equations_and_guards_are_tried_in_order():
    check_graph(
        "a.hs",
        """
        f :: Maybe Int -> Int
        f Nothing = 0
        f (Just n)
          | n > limit = limit
          | otherwise = n
          where limit = 9
        """,
        """
        0 f :: Maybe Int -> Int | 1
        1 f Nothing = | 2 3
        2 0
        3 f (Just n) | 4 5 | n>5 n>8
        4 where limit = 9 | | limit>5 limit>6
        5 | n > limit = | 6 7
        6 limit
        7 | otherwise = | 8
        8 n
        """,
    )


def test_a_do_block():
    check_graph(
        "a.hs",
        """
        f path = do
          (size, rows) <- load path
          let half = div size 2
          when (half > 9) $ do
            warn "path"
            error path
          forM_ rows $ \\row -> do
            keep row half
          case rows of
            [] -> pure 0
            first : _ -> if first then pure half else pure size
        """,
        """
        0 f path = | 1 2 3 | path>1 path>5
        1 (size, rows) <- load path | | size>2 rows>6 rows>8 size>14
        2 let half = div size 2 | | half>3 half>7 half>13
        3 when (half > 9) $ | 4 5 6 8
        4 warn "path"
        5 error path
        6 forM_ rows $ \\row -> | 7 | row>7
        7 keep row half
        8 case rows of | 9 10 11 12
        9 [] ->
        10 pure 0
        11 first : _ -> | | first>12
        12 if first then | 13 14
        13 pure half
        14 pure size
        """,
    )


def test_a_signature_is_the_entry():
    check_graph(
        "a.hs",
        """
        f :: Int -> Int
        f n = let half = div n 2 in half + n
        """,
        """
        0 f :: Int -> Int | 1 2 3
        1 f n = | | n>2 n>3
        2 let half = div n 2 in | | half>3
        3 half + n
        """,
    )
