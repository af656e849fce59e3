# Build from the project's root: docker build -f docker/Dockerfile -t pig-on-spark .
FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -Dmaven.test.skip -pl submit -am package

FROM spark:4.3.0-scala2.13-java25-python3-ubuntu
USER root
RUN --mount=from=build,source=/source,target=/source \
    python3 /source/packaging/packages.py /tmp/packages \
    && python3 -m pip install --no-cache-dir /tmp/packages/*.whl 'jupyterlab==4.*' 'pandas==2.*' 'matplotlib==3.*' \
    && install -m 755 /source/docker/entry /usr/local/bin/entry \
    && install -d -o spark -g spark /work /home/spark \
    && cp -r /source/examples /work \
    && chown -R spark:spark /work \
    && rm -r /tmp/packages
USER spark
ENV HOME=/home/spark
WORKDIR /work
ENTRYPOINT ["entry"]
