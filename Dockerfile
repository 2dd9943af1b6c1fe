FROM node:22-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-slim
COPY --from=build /app /app
RUN ln -s /app/bin/umpire.js /usr/local/bin/umpire && install -d -o node -g node /data
ENV DATABASE_URL=/data/umpire.db
USER node
WORKDIR /data
VOLUME /data
ENTRYPOINT ["umpire"]
CMD ["start"]
