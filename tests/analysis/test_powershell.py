import pytest

from tests.analysis.check import check_graph, check_units, graph_of


def test_units():
    check_units(
        "sample.ps1",
        """
        7-9 function Get-Price: Looks up a price.
        11-23 function Add-Stock: Fetches more from the store room.
        25-25 function Select-Full
        27-30 class Size
        33-43 class Shelf: Holds the goods.
        36-38 method Shelf.Shelf
        40-42 method Shelf.Count
        45-49 function Describe Shelf
        46-48 function Describe Shelf.It starts empty
        """,
    )


def test_branches():
    check_graph(
        "a.ps1",
        """
        function f {
            param($a, $t)
            $x = 0
            if ($a) { $x += 1 }
            elseif ($t) { throw "a $x" }
            else { $t.Size = $x }
            $t.Add($x)
            $t | ForEach-Object { return $_ }
        }
        """,
        """
        0 function f { param($a, $t) | 1 2 | a>2 t>4 t>6 t>7
        1 $x = 0 | | x>3 x>5 x>6 x>7
        2 if ($a) | 3 4 7 8
        3 $x += 1 | | x>7
        4 elseif ($t) | 5 6 7 8
        5 throw "a $x"
        6 $t.Size = $x | | t>7
        7 $t.Add($x) | | t>8
        8 $t | ForEach-Object { return $_ }
        """,
    )


def test_loops_switch_and_handlers():
    check_graph(
        "a.ps1",
        """
        function f($rows) {
            :outer foreach ($row in $rows) {
                switch ($row) {
                    1 { continue outer }
                    default { $n = $row }
                }
                do { $n-- } until ($n -lt 5)
            }
            try { Save-Count -rows $n }
            catch [Full] { Write-Error $_ }
            finally { Close-Store }
        }
        """,
        """
        0 function f($rows) | 1 9 13 | rows>1
        1 foreach ($row in $rows) | 2 | row>2 row>6
        2 switch ($row) | 3 4 5 6 7 8
        3 1
        4 continue outer
        5 default
        6 $n = $row | | n>7
        7 $n-- | | n>7 n>8 n>10
        8 until ($n -lt 5) | 7
        9 try | 10 11 12
        10 Save-Count -rows $n
        11 catch [Full]
        12 Write-Error $_
        13 Close-Store
        """,
    )


@pytest.mark.parametrize(
    "statement",
    [
        "Mock Get-Item { }",
        "$block = {}",
        "Import-Module $PSScriptRoot/tools/Shop.psm1",
        "Select-Object Name, Size",
        'git log --format="%h"',
        "$rows.ForEach({ $_ })",
        '$path = "$name#$version"',
        "$limit = 50KB",
    ],
)
def test_what_the_grammar_misreads_is_still_one_statement(statement):
    code = f"function f {{\n    {statement}\n    Close-Store\n}}"
    assert [node.text for node in graph_of("a.ps1", code).nodes[1:]] == [statement, "Close-Store"]
