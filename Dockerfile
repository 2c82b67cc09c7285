# Untested: the project's checks have no Docker engine.
#
#   docker build -t damask-ai .
#   docker run -e DAMASK_AI_TOKEN -p 50051:50051 -p 8080:8080 damask-ai
FROM python:3.12-bookworm AS build
COPY . /source
RUN python -m venv /opt/damask-ai && /opt/damask-ai/bin/pip install --no-cache-dir /source

FROM python:3.12-slim-bookworm
COPY --from=build /opt/damask-ai /opt/damask-ai
# A container must listen beyond loopback, so it needs DAMASK_AI_TOKEN or --allow-anonymous.
ENV PATH=/opt/damask-ai/bin:$PATH DAMASK_AI_HOST=0.0.0.0
USER 65534:65534
EXPOSE 50051 8080
ENTRYPOINT ["damask-ai", "serve"]
