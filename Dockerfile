# One image for the worker and the explorer. Neo4j runs in a container of its own.
FROM python:3.12-slim

# "cpu" leaves out 6 GB of CUDA. For a GPU, name its build, such as cu128.
ARG TORCH_BACKEND=cpu

WORKDIR /opt/spolia
COPY pyproject.toml README.md ./
RUN pip install --no-cache-dir uv \
    && uv pip install --system --no-cache --torch-backend "$TORCH_BACKEND" -r pyproject.toml
COPY . .
RUN uv pip install --system --no-cache --no-deps .

# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --uid 1000 spolia \
    && install -d -o spolia /library /home/spolia/.cache
USER spolia
ENV SPOLIA_LIBRARY=/library
WORKDIR /sources
ENTRYPOINT ["spolia"]
