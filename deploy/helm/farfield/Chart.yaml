apiVersion: v2
name: farfield
description: A Farfield world, on one node with a volume or on several with PostgreSQL and NATS
type: application
version: 1.0.0
kubeVersion: ">=1.27.0-0"
