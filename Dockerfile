FROM python:3.13-slim AS build
WORKDIR /source
COPY requirements.txt ./
RUN python -m venv /opt/peleja \
    && /opt/peleja/bin/pip install --no-cache-dir --require-hashes -r requirements.txt
COPY pyproject.toml README.md ./
COPY bot bot
COPY rules rules
COPY migrations migrations
RUN /opt/peleja/bin/pip install --no-cache-dir --no-deps . && /opt/peleja/bin/pip check

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home peleja && install -d -o peleja -g peleja /app/data
COPY --from=build /opt/peleja /opt/peleja
ENV PATH=/opt/peleja/bin:$PATH PYTHONUNBUFFERED=1 HEALTH_PORT=8642
USER peleja
WORKDIR /app
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['HEALTH_PORT'])); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["peleja"]
