"""SQL, Protocol Buffers, GraphQL and Terraform: named definitions, found without a grammar."""

import pytest

from sencs.analysis import detect, graph_at
from tests.analysis.check import FIXTURES, check_units, units_of


def test_sql():
    check_units(
        "sample.sql",
        """
        2-5 class stock items: Holds the goods.
        9-10 class full_shelves
        13-17 function price: Looks up a price.
        19-23 function count_refills
        """,
    )


def test_protocol_buffers():
    check_units(
        "sample.proto",
        """
        6-19 class Shelf: Holds the goods.
        10-13 class Shelf.Size
        21-27 class Store
        23-25 method Store.Refill: Fetches more from the store room.
        26-26 method Store.Watch
        """,
    )


def test_graphql():
    check_units(
        "sample.graphql",
        """
        4-11 class Shelf: Holds the goods.
        8-10 method Shelf.items: Lists what is on it.
        13-13 class Size
        15-17 class Place
        19-19 class Price
        22-24 function PriceOf: Looks up a price.
        """,
    )


def test_terraform():
    check_units(
        "sample.tf",
        """
        20-26 class storage_bucket.shelf: Holds the goods.
        28-30 class store
        """,
    )


def lines_of(name, code):
    units = [unit for unit in units_of(name, code) if unit.kind != "module"]
    return [(unit.name, unit.range.line + 1, unit.range.end_line + 1) for unit in units]


def test_a_routine_has_a_signature_and_no_graph():
    text = (FIXTURES / "sample.sql").read_text("utf-8")
    price = next(unit for unit in units_of("a.sql", text) if unit.name == "price")
    assert price.signature == "CREATE FUNCTION price(item text) RETURNS integer"
    assert price.sequence == b""
    assert graph_at(text, "a.sql", detect("a.sql"), price.range.line) is None


def test_mysql_routines():
    code = """
        DELIMITER $$
        CREATE DEFINER=`root`@`%` PROCEDURE `refill`(IN n INT)
        BEGIN
          # Don't overfill.
          IF n > 0 THEN
            SET @n = n;
          END IF;
        END$$
        DELIMITER ;
        CREATE TABLE `shelf` (id INT);
        """
    assert lines_of("a.sql", code) == [("refill", 2, 8), ("shelf", 10, 10)]


def test_sql_server_batches_need_no_semicolons():
    code = """
        CREATE TABLE [dbo].[Stock Items] (id INT)
        GO
        CREATE OR ALTER PROC dbo.Refill @n INT AS
          SET NOCOUNT ON;
          SELECT @n
        GO
        """
    assert lines_of("a.sql", code) == [("Stock Items", 1, 1), ("Refill", 3, 5)]


@pytest.mark.parametrize(
    ("name", "half_typed", "whole"),
    [
        ("a.sql", "create table typed (\n  id int,", "create table later (id int);"),
        ("a.proto", "message typed {\n  oneof label {", "message later {}"),
        ("a.graphql", "type typed {\n  ", "scalar later"),
        ("a.tf", 'module "typed" {\n  source = "./', 'module "later" {}'),
    ],
)
def test_a_half_typed_definition_leaves_the_next_alone(name, half_typed, whole):
    typed, later = lines_of(name, f"{half_typed}\n\n{whole}\n")
    assert (typed[:2], later) == (("typed", 1), ("later", 4, 4))
