from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.tsx",
        """
        2-4 class Row: What a row shows.
        6-6 class Rows
        8-11 class Order
        14-23 class Table: Lists rows.
        17-20 method Table.sort: Sorts in place.
        22-22 method Table.draw
        27-29 function Format.title
        """,
    )


def test_expression_body():
    check_graph(
        "a.ts",
        "const add = <T,>(a: number, b?: number, ...rest: T[]): number => a + b + rest.length;",
        """
        0 const add = <T,>(a: number, b?: number, ...rest: T[]): number => | 1 | a>1 b>1 rest>1
        1 a + b + rest.length
        """,
    )


def test_updates_through_this():
    check_graph(
        "a.ts",
        """
        class A {
          add(items: Item[]): number {
            for (const item of items) this.total += item.price as number;
            return this.total;
          }
        }
        """,
        """
        0 add(items: Item[]): number | 1 3 | items>1
        1 for (const item of items) | 2 | item>2
        2 this.total += item.price as number | | this>2 this>3
        3 return this.total
        """,
    )
