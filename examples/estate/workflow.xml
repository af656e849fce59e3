<workflow-app name="ranking" xmlns="uri:oozie:workflow:0.5">
  <start to="rank"/>
  <action name="rank">
    <pig>
      <job-tracker>${jobTracker}</job-tracker>
      <name-node>${nameNode}</name-node>
      <script>ranking.pig</script>
    </pig>
    <ok to="end"/>
    <error to="end"/>
  </action>
  <end name="end"/>
</workflow-app>
