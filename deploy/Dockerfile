# From the repository's root: docker build -f deploy/Dockerfile -t ginclub .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/ginclub && /opt/ginclub/bin/pip install --no-cache-dir -c /source/requirements.lock /source

FROM python:3.11-slim
COPY --from=build /opt/ginclub /opt/ginclub
RUN useradd --system --uid 900 ginclub && install -d -o ginclub -m 700 /data
ENV PATH=/opt/ginclub/bin:$PATH GINCLUB_DATA=/data
USER ginclub
WORKDIR /data
VOLUME /data
# With GINCLUB_DOMAIN it serves on 80 and 443, which Docker lets any user open. Without, on 8000.
EXPOSE 80 443 8000
CMD ["ginclub", "serve", "--host", "0.0.0.0"]
