LOAD FROM $rows CREATE (:<name> {<properties>})
