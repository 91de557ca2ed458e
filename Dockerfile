FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
RUN python -m venv /opt/elobot && /opt/elobot/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
# Pictures and PDFs take from these what their own font lacks: emoji, Chinese, Japanese, Korean and other scripts.
# Stockfish is the engine for /strength, and lands in /usr/games.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-symbola fonts-wqy-microhei stockfish \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --system --uid 10001 --create-home elobot && install -d -o elobot -m 700 /data
COPY --from=build /opt/elobot /opt/elobot
ENV PATH=/opt/elobot/bin:$PATH ELOBOT_DATA_DIR=/data
USER elobot
WORKDIR /data
VOLUME /data
# To serve the clubs' websites, set ELOBOT_WEB_PORT and ELOBOT_WEB_HOST=0.0.0.0. See docs/hosts/website.md.
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["elobot", "doctor", "--health"]
# The exec form makes the bot process 1, so it gets SIGTERM and closes its database.
ENTRYPOINT ["elobot"]
CMD ["run"]
