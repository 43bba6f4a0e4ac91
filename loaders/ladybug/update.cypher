LOAD FROM $rows MATCH (n:<name> {id: c0}) SET <assignments>
