# From the top of the checkout: docker build -f docker/Dockerfile -t farfield .
# BASE is any image of Debian 12.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/install-packages scripts/
RUN scripts/install-packages build
COPY . .
RUN cmake -B build -G Ninja -DFARFIELD_TESTS=OFF --log-level=WARNING \
 && cmake --build build --parallel "$(nproc)" \
 && cmake --install build --component programs --strip --prefix /installed
# The packages that hold the libraries which the programs name.
RUN objdump -p /installed/bin/* | awk '$1 == "NEEDED" { print "*-linux-gnu/" $2 }' | sort -u \
  | xargs dpkg-query --search | cut -d: -f1 | sort -u >/packages

FROM ${BASE}
COPY --from=build /packages /tmp/packages
# Like /tmp, /data is open to all, so that the container can run under any uid.
RUN apt-get update -qq \
 && xargs apt-get install -y -qq --no-install-recommends ca-certificates </tmp/packages \
 && rm -rf /var/lib/apt/lists/* /var/cache/apt/* /tmp/packages \
 && useradd --uid 10001 --no-create-home --home-dir /data farfield \
 && install -d -m 1777 /data
COPY --from=build /installed /usr/local
USER 10001
WORKDIR /data
VOLUME /data
ENV FARFIELD_DATA=/data/world FARFIELD_BIND=0.0.0.0
EXPOSE 7400 7480
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["farfield", "health"]
ENTRYPOINT ["farfield"]
CMD ["serve"]
