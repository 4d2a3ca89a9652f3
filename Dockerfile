FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libseccomp2 r-base-core r-cran-jsonlite r-cran-lme4 r-cran-lmertest r-cran-nlme \
        r-cran-dplyr r-cran-ggplot2 fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.lock /tmp/
RUN pip install --no-cache-dir --no-deps --requirement /tmp/requirements.lock
RUN --mount=target=/source pip install --no-cache-dir --no-deps /source

RUN useradd --uid 10001 --create-home nestmark && install -d -o nestmark -m 700 /data
USER 10001
ENV NESTMARK_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["nestmark", "serve", "--host", "0.0.0.0"]
