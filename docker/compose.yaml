# A Spark master, two workers and JupyterLab, which share the folder /work.
#   JUPYTER_TOKEN=a-secret docker compose -f docker/compose.yaml up --build
name: pig-on-spark

x-node: &node
  image: pig-on-spark
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    MASTER_URL: spark://master:7077
  volumes:
    - work:/work

services:
  master:
    <<: *node
    command: [master, --host, master]
    ports:
      - 127.0.0.1:8080:8080

  worker:
    <<: *node
    command: [worker, --cores, "2", --memory, 2g, --work-dir, /tmp/worker]
    depends_on: [master]
    deploy:
      replicas: 2

  lab:
    <<: *node
    command: [lab, --ip, 0.0.0.0]
    depends_on: [master]
    environment:
      MASTER_URL: spark://master:7077
      JUPYTER_TOKEN: ${JUPYTER_TOKEN:?choose a token for JupyterLab}
    ports:
      - 127.0.0.1:8888:8888

volumes:
  work:
