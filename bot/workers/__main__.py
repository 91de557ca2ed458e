from bot.workers.child import serve

serve()
