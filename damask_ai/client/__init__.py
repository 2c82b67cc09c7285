"""Bots on a server, with the same games, actions and suggestions as the local API. docs/clients.md describes it."""

from damask_ai.bots.call_policy import ServerBusyError
from damask_ai.client.asynchronous import AsyncClient, AsyncRemoteBot
from damask_ai.client.blocking import Client, RemoteBot

__all__ = ["AsyncClient", "AsyncRemoteBot", "Client", "RemoteBot", "ServerBusyError"]
