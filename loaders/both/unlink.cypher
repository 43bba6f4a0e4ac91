MATCH (a:<source><ours>)-[r:<type>]->(b:<target><ours>) WHERE <where> DELETE r
