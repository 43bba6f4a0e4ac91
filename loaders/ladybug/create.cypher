LOAD FROM $rows CREATE (:<name> {<properties>})
RETURN count(*)
