<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- Only names the server that the tests start, so that Maven fetches it. -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>rek-graph</groupId>
  <artifactId>neo4j-for-tests</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>5.26.30</version>
    </dependency>
  </dependencies>
</project>
