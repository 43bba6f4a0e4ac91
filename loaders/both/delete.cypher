MATCH (n:<label><ours>) WHERE <where> DETACH DELETE n
