from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.swift",
        """
        6-20 class Shelf: A row of Items.
        8-10 method Shelf.items
        13-13 method Shelf.isFull: Whether nothing more fits.
        15-17 method Shelf.init
        19-19 method Shelf.subscript
        22-25 class Priced
        24-24 method Priced.price: The price in cents.
        28-28 method Shelf.==
        31-33 class Till
        32-32 method Till.deinit
        36-38 function open
        37-37 function open.unlock
        """,
    )


def test_guard_and_if_let():
    check_graph(
        "a.swift",
        """
        func f(_ key: String, in map: Map) throws -> Int {
            guard let item = map[key] else { throw Missing(key: "key") }
            var n = 0
            if let size = item.size {
                n = size
            } else if item.big {
                n += 9
            } else {
                log(n)
            }
            return n
        }
        """,
        """
        0 func f(_ key: String, in map: Map) throws -> Int | 1 | key>1 map>1
        1 guard let item = map[key] else | 2 3 4 9 | item>4 item>6
        2 throw Missing(key: "key")
        3 var n = 0 | | n>7 n>8 n>9
        4 if let size = item.size | 5 6 | size>5
        5 n = size | | n>9
        6 if item.big | 7 8
        7 n += 9 | | n>9
        8 log(n)
        9 return n
        """,
    )


def test_loops_with_labels():
    check_graph(
        "a.swift",
        """
        func f(rows: [Row]) {
            var out = [Int]()
            outer: for (key, row) in rows {
                while row.more {
                    if key { continue outer }
                    out.append(row.next)
                }
            }
            repeat { out.removeLast() } while out.big
        }
        """,
        """
        0 func f(rows: [Row]) | 1 2 7 8 | rows>2
        1 var out = [Int]() | | out>6 out>7
        2 for (key, row) in rows | 3 | row>3 key>4 row>6
        3 while row.more | 4
        4 if key | 3 5 6
        5 continue outer
        6 out.append(row.next) | | out>6 out>7
        7 out.removeLast() | | out>7 out>8
        8 while out.big | 7
        """,
    )


def test_switch_and_catch():
    check_graph(
        "a.swift",
        """
        func f(shape: Shape) {
            switch shape {
            case .square(let side):
                draw(side)
                fallthrough
            case .dot:
                break
            default:
                do { try save(shape) } catch let error { log(error) }
            }
            done()
        }
        """,
        """
        0 func f(shape: Shape) | 1 11 | shape>1 shape>8
        1 switch shape | 2 3 4 5 6 7
        2 case .square(let side) | | side>3
        3 draw(side)
        4 case .dot
        5 break
        6 default
        7 do | 8 9 10
        8 try save(shape)
        9 catch let error | | error>10
        10 log(error)
        11 done()
        """,
    )
