from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.rs",
        """
        6-9 class Shelf: A row of Items.
        11-14 class Priced
        13-13 method Priced.price: The price in cents.
        18-22 method Shelf.fmt: Writes the number of items.
        20-20 function fmt.plural
        25-27 function twice
        31-31 function open: Opens the till.
        35-36 function tests.starts_empty
        """,
    )


def test_a_match_gives_its_value_to_the_statement_around_it():
    check_graph(
        "a.rs",
        """
        fn f(shape: Shape, scale: u32) -> u32 {
            let area = match shape {
                Shape::Square(side) => side * side,
                Shape::Rect { w, h: tall } => { log("w"); w * tall }
                _ => return 0,
            };
            area * scale
        }
        """,
        """
        0 fn f(shape: Shape, scale: u32) -> u32 | 1 | shape>1 scale>10
        1 match shape | 2 3 4 5 6 7 8 9 10
        2 Shape::Square(side) => | | side>3
        3 side * side | | area>9
        4 Shape::Rect { w, h: tall } => | | tall>6 w>6
        5 log("w")
        6 w * tall | | area>9
        7 _ =>
        8 return 0
        9 let area = | | area>10
        10 area * scale
        """,
    )


def test_let_else_and_if_let():
    check_graph(
        "a.rs",
        """
        fn f(&mut self, key: Key) {
            let Some((a, mut b)) = self.get(key) else { panic!("no key") };
            if let Ok(c) = a {
                b += c;
            } else if b > 1 {
                self.items.push(b);
            }
            self.save(b)
        }
        """,
        """
        0 fn f(&mut self, key: Key) | 1 | key>1 self>1 self>6 self>7
        1 let Some((a, mut b)) = self.get(key) else | 2 3 7 | a>3 b>4 b>5 b>6 b>7
        2 panic!("no key")
        3 if let Ok(c) = a | 4 5 | c>4
        4 b += c | | b>7
        5 if b > 1 | 6
        6 self.items.push(b) | | self>7
        7 self.save(b)
        """,
    )


def test_labelled_loops():
    check_graph(
        "a.rs",
        """
        fn f(rows: Rows) -> u8 {
            let found = 'outer: loop {
                for x in rows.next() {
                    if x == 0 { continue 'outer; }
                    if x == 1 { break; }
                }
                if done() { break 7; }
            };
            found
        }
        """,
        """
        0 fn f(rows: Rows) -> u8 | 1 2 7 8 9 10 | rows>2
        1 'outer: loop
        2 for x in rows.next() | 3 | x>3 x>5
        3 if x == 0 | 1 2 4 5
        4 continue 'outer
        5 if x == 1 | 2 6
        6 break
        7 if done() | 1 2
        8 break 7 | | found>9
        9 let found = | | found>10
        10 found
        """,
    )
