from bot.workers.child import serve

if __name__ == "__main__":
    serve()
