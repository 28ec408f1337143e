FROM python:3.13-slim AS build
WORKDIR /src
RUN python -m venv /opt/mazehall
COPY requirements.txt .
RUN /opt/mazehall/bin/pip install --no-cache-dir --no-deps -r requirements.txt
COPY . .
RUN /opt/mazehall/bin/pip install --no-cache-dir --no-deps . && /opt/mazehall/bin/pip check

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group mazehall && install -d -m 700 -o mazehall -g mazehall /data
COPY --from=build /opt/mazehall /opt/mazehall
ENV PATH=/opt/mazehall/bin:$PATH \
    MAZEHALL_HOST=0.0.0.0 \
    MAZEHALL_METRICS_PORT=9100 \
    MAZEHALL_DATA=/data
USER 10001:10001
VOLUME /data
EXPOSE 2222 2323 2280
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python", "-c", "import http.client as h, os, sys; c = h.HTTPConnection('127.0.0.1', int(os.environ['MAZEHALL_METRICS_PORT']), timeout=4); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["mazehall"]
CMD ["serve"]
