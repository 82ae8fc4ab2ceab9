from tests.analysis.check import check_graph, check_units, units_of


def test_units():
    check_units(
        "sample.ml",
        """
        6-6 function price: Looks up a price.
        8-8 class shelf
        10-10 class Full
        12-12 function even
        13-13 function odd
        15-17 function describe
        21-23 function Store.refill: Fetches more from the store room.
        22-22 function refill.take
        26-29 class counter
        28-28 method counter.bump
        31-31 function ( +! )
        33-33 function now
        """,
    )


def test_units_of_an_interface():
    check_units(
        "sample.mli",
        """
        3-4 class shelf: Holds the goods.
        6-7 function price: Looks up a price.
        11-14 class Store
        13-13 method Store.refill: Fetches more from the store room.
        """,
    )


def test_branches_and_loops():
    check_graph(
        "a.ml",
        """
        let f a ~t =
          let x = ref 0 in
          if a > 0 then x := 1
          else if a < 0 then failwith "a"
          else begin
            t.size <- !x;
            log t
          end;
          for i = 0 to a do
            incr x
          done;
          List.iter (fun row -> if row then keep x) t
        """,
        """
        0 let f a ~t = | 1 2 | a>2 a>4 t>6 a>8 t>10
        1 let x = ref 0 | | x>3 x>6 x>9 x>10
        2 if a > 0 then | 3 4 8 10
        3 x := 1 | | x>9 x>10
        4 if a < 0 then | 5 6 7 8 10
        5 failwith "a"
        6 t.size <- !x | | t>7 t>10
        7 log t
        8 for i = 0 to a do | 9
        9 incr x | | x>9 x>10
        10 List.iter (fun row -> if row then keep x) t
        """,
    )


def test_match_try_and_bind():
    check_graph(
        "a.ml",
        """
        let f path =
          let size = try measure path with Missing reason -> guess reason in
          read path >>= fun rows ->
          match rows with
          | first :: _ when first > size -> first
          | _ -> size
        """,
        """
        0 let f path = | 1 5 6 7 | path>2 path>6
        1 try | 2 3 4
        2 measure path | | size>5
        3 Missing reason -> | | reason>4
        4 guess reason | | size>5
        5 let size = | | size>8 size>11
        6 read path >>= fun rows -> | | rows>7
        7 match rows with | | 8 9 10 11
        8 first :: _ when first > size -> | | first>9
        9 first
        10 _ ->
        11 size
        """,
    )


def test_a_doc_that_touches_two_items_is_the_later_ones():
    code = "(** One. *)\nval one : int\n(** Two. *)\nval two : int\n"
    assert [(unit.name, unit.summary) for unit in units_of("a.mli", code)] == [
        ("one", "One."),
        ("two", "Two."),
    ]
